#include "engine/render/gl/program.h"

#include "render/gl/shaders/screen.vert.h"

#include <array>
#include <stdexcept>
#include <string>

namespace diorama::gl {
namespace {

[[noreturn]] void reject(GLuint object, PFNGLGETSHADERINFOLOGPROC readLog) {
    std::array<char, 2048> log{};
    readLog(object, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the graphics driver rejected a shader: ") + log.data());
}

} // namespace

Program::Program(const Sources& vertex, const Sources& fragment) {
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program_);

    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        reject(program_, glGetProgramInfoLog);
    }
}

Program Program::forScreen(const Sources& fragment) {
    return {{kScreenVert}, fragment};
}

void Program::drawScreen() const {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Program::blendScreen() const {
    const Blending blending;
    drawScreen();
}

void Program::set(const char* name, std::span<const glm::vec4> values) const {
    if (!values.empty()) {
        glUniform4fv(locate(name), static_cast<GLsizei>(values.size()), &values.front().x);
    }
}

void Program::set(const char* name, std::span<const glm::mat4> values) const {
    glUniformMatrix4fv(locate(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values.front()[0].x);
}

void Program::attach(GLenum stage, Sources sources) {
    sources.insert(sources.begin(), "#version 410 core\n");

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);

    // Once attached, it lives exactly as long as the program.
    glAttachShader(program_, shader);
    glDeleteShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        reject(shader, glGetShaderInfoLog);
    }
}

} // namespace diorama::gl

#include "engine/render/gl/program.h"

#include "engine/render/gl/loader.h"
#include "engine/world/scope_exit.h"
#include "render/gl/shaders/screen.vert.h"

#include <array>

namespace diorama::gl {
namespace {

[[noreturn]] void reject(GLuint object, PFNGLGETSHADERINFOLOGPROC readLog) {
    std::array<char, 2048> log{};
    readLog(object, log.size(), nullptr, log.data());
    throw ShaderError(std::string("the graphics driver rejected a shader: ") + log.data());
}

} // namespace

const char* preambleOf(Dialect dialect) {
    return dialect == Dialect::Desktop ? "#version 410 core\n"
                                       : "#version 300 es\n"
                                         "precision highp float;\n"
                                         "precision highp int;\n"
                                         "precision highp sampler2D;\n"
                                         "precision highp sampler2DArray;\n"
                                         "precision highp sampler2DArrayShadow;\n";
}

Program::Program(const Sources& vertex, const Sources& fragment)
    : Program(vertex, fragment, driverDialect()) {}

Program::Program(const Sources& vertex, const Sources& fragment, Dialect dialect) {
    attach(GL_VERTEX_SHADER, vertex, dialect);
    attach(GL_FRAGMENT_SHADER, fragment, dialect);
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

GLint Program::locate(const char* name) const {
    const auto known = locations_.find(std::string_view(name));
    return known != locations_.end() ? known->second
                                     : locations_[name] = glGetUniformLocation(program_, name);
}

void Program::attach(GLenum stage, Sources sources, Dialect dialect) {
    sources.insert(sources.begin(), preambleOf(dialect));

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);

    // Once attached, it lives exactly as long as the program. WebGL forgets its name at once, so that comes
    // last.
    glAttachShader(program_, shader);
    const ScopeExit deletion([shader] { glDeleteShader(shader); });

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        reject(shader, glGetShaderInfoLog);
    }
}

} // namespace diorama::gl

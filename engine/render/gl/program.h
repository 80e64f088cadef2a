#pragma once

#include "engine/render/gl/gl_object.h"

#include <glm/glm.hpp>

#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace diorama::gl {

/// What a shader is compiled for.
enum class Dialect : std::uint8_t { Desktop, Web };

/// What must stand before a shader's own text.
const char* preambleOf(Dialect dialect);

/// Its message holds the driver's log.
struct ShaderError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A shader program. The setters act on the one that is in use.
class Program {
public:
    using Sources = std::vector<const char*>;

    /// Each stage is its sources joined. Throws ShaderError if the driver rejects them.
    Program(const Sources& vertex, const Sources& fragment);

    /// In a dialect that may not be the driver's own.
    Program(const Sources& vertex, const Sources& fragment, Dialect dialect);

    /// A program for `drawScreen`. Its fragment shader gets `vec2 screen`, from -1 to 1.
    static Program forScreen(const Sources& fragment);

    void use() const { glUseProgram(program_); }

    /// Covers the viewport, at the far plane.
    void drawScreen() const;

    /// The same, laid over the picture by the shader's alpha, and leaving depth alone.
    void blendScreen() const;

    void set(const char* name, int value) const { glUniform1i(locate(name), value); }
    void set(const char* name, float value) const { glUniform1f(locate(name), value); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(locate(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(locate(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) const {
        glUniformMatrix3fv(locate(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(locate(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, std::span<const glm::vec4> values) const;
    void set(const char* name, std::span<const glm::mat4> values) const;

private:
    GLint locate(const char* name) const;
    void attach(GLenum stage, Sources sources, Dialect dialect);

    Object<Kind::Program> program_;

    /// The core profile draws nothing without one, even with no attributes.
    VertexArray noVertices_;

    /// Asking the driver would stall it.
    mutable std::map<std::string, GLint, std::less<>> locations_;
};

} // namespace diorama::gl

#pragma once

#include <glad/gl.h>

#include <utility>

namespace diorama::gl {

enum class Kind : unsigned char { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

/// Owns an OpenGL object. Its context must be current when it is made and when it ends.
template <Kind kind>
class Object {
public:
    Object() : name_(create(kind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    ~Object() { destroy(kind, name_); }

    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::Buffer>;
using VertexArray = Object<Kind::VertexArray>;
using TextureObject = Object<Kind::Texture>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;

/// While it lives, what is drawn is laid over the picture by its alpha, and leaves the depth alone.
class Blending {
public:
    Blending();
    Blending(const Blending&) = delete;
    Blending& operator=(const Blending&) = delete;
    ~Blending();
};

inline void setEnabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

/// Has an attribute of the bound vertex array read from the bound buffer.
inline void pointAttribute(GLuint location, GLint lanes, GLsizei stride, std::size_t offset,
                           GLenum type = GL_FLOAT) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers.
    glVertexAttribPointer(location, lanes, type, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
}

/// Has the bound texture use one filter, and not repeat.
inline void setSampling(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

inline void bindTexture(int unit, GLuint texture, GLenum target = GL_TEXTURE_2D) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

} // namespace diorama::gl

#pragma once

#include "assets/image.h"
#include "engine/render/gl/gl_object.h"

#include <glm/glm.hpp>

namespace diorama::gl {

inline constexpr int kDefaultSamples = 4;

/// An off-screen picture with depth. Every host draws into one, so all of them get the same pixels.
class RenderTarget {
public:
    /// `samples` is lowered to what the driver can do; 0 turns MSAA off.
    explicit RenderTarget(int samples);

    /// Loses the picture if the size is new. Throws std::runtime_error if the driver can't make one so large.
    void resize(glm::ivec2 size);

    glm::ivec2 size() const { return size_; }
    void bind() const;

    /// The finished picture.
    GLuint texture() const;
    Image read() const;

    /// Copies the picture to another framebuffer, which stays bound.
    void presentTo(GLuint framebuffer) const;

private:
    /// Leaves the finished picture bound for reading.
    void resolve() const;

    int samples_;
    glm::ivec2 size_{0};
    Framebuffer drawn_;
    Renderbuffer sampledColor_;
    Renderbuffer depth_;
    Framebuffer resolved_;
    TextureObject color_;
};

} // namespace diorama::gl

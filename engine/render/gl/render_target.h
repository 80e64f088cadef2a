#pragma once

#include "assets/image.h"
#include "engine/render/gl/gl_object.h"

#include <glm/glm.hpp>

namespace diorama::gl {

inline constexpr int kDefaultSamples = 4;

struct TargetFormat {
    /// GL_RGBA8 or GL_RGBA16F.
    GLenum color = GL_RGBA8;
    bool hasDepth = false;

    /// It is lowered to what the driver can do; 0 turns MSAA off.
    int samples = 0;
};

/// An off-screen picture. Every host draws into one, so all of them get the same pixels.
/// An area is x, y, width and height, in pixels from the bottom left.
class RenderTarget {
public:
    explicit RenderTarget(const TargetFormat& format = {});

    /// Loses the picture if the size is new. Throws std::runtime_error if the driver can't make one so large.
    void resize(glm::ivec2 size);

    glm::ivec2 size() const { return size_; }
    bool isMultisampled() const { return format_.samples > 0; }

    void bind() const { bind({0, 0, size_}); }
    void bind(const glm::ivec4& area) const;

    /// Copies GL_COLOR_BUFFER_BIT or GL_DEPTH_BUFFER_BIT to a target of the same size, which stays bound.
    void copyTo(const RenderTarget& other, const glm::ivec4& area, GLbitfield what) const;

    // The rest are for one without MSAA.
    GLuint texture() const { return color_; }
    GLuint depthTexture() const { return depth_; }
    Image read() const;

    /// Copies an area of the picture onto one of another size. The other target stays bound.
    void stretchTo(const RenderTarget& other, const glm::ivec4& from, const glm::ivec4& to) const;

    /// Copies the picture to another framebuffer, which stays bound.
    void presentTo(GLuint framebuffer) const;

private:
    void attachTextures();
    void attachRenderbuffers();
    void blit(GLuint framebuffer, const glm::ivec4& area, GLbitfield what) const;

    TargetFormat format_;
    glm::ivec2 size_{0};
    Framebuffer framebuffer_;
    TextureObject color_;
    TextureObject depth_;
    Renderbuffer sampledColor_;
    Renderbuffer sampledDepth_;
};

/// Clears an area of the bound target.
void clearArea(const glm::ivec4& area, GLbitfield what);

/// The corners of an area, from 0 to 1 of a picture's size.
glm::vec4 cornersOf(const glm::ivec4& area, glm::ivec2 size);

} // namespace diorama::gl

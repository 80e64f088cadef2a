#include "engine/render/gl/render_target.h"

#include <algorithm>
#include <stdexcept>

namespace diorama::gl {

RenderTarget::RenderTarget(int samples) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples_ = samples > 1 ? std::min(samples, most) : 0;
}

void RenderTarget::resize(glm::ivec2 size) {
    size = glm::max(size, 1);
    if (size == size_) {
        return;
    }
    size_ = size;

    bindTexture(0, color_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);

    const auto attach = [&](GLenum attachment, GLuint renderbuffer, GLenum format) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };

    bind();
    attach(GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT24);
    if (samples_ > 0) {
        attach(GL_COLOR_ATTACHMENT0, sampledColor_, GL_RGBA8);
    }

    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error(
            fmt::format("the graphics driver cannot draw a picture of {}x{}", size.x, size.y));
    }
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, samples_ > 0 ? drawn_ : resolved_);
    glViewport(0, 0, size_.x, size_.y);
}

GLuint RenderTarget::texture() const {
    resolve();
    return color_;
}

Image RenderTarget::read() const {
    resolve();

    const std::size_t rowSize = std::size_t{4} * size_.x;
    Image image{size_.x, size_.y, std::vector<std::uint8_t>(rowSize * size_.y)};
    for (int row = 0; row < size_.y; ++row) {
        glReadPixels(0, size_.y - 1 - row, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.rgba[row * rowSize]);
    }
    return image;
}

void RenderTarget::presentTo(GLuint framebuffer) const {
    resolve();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::resolve() const {
    if (samples_ > 0) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
        glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
}

} // namespace diorama::gl

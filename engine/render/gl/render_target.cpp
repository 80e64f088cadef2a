#include "engine/render/gl/render_target.h"

#include <algorithm>
#include <stdexcept>

namespace diorama::gl {

RenderTarget::RenderTarget(const TargetFormat& format) : format_(format) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    format_.samples = format.samples > 1 ? std::min(format.samples, most) : 0;
}

void RenderTarget::resize(glm::ivec2 size) {
    size = glm::max(size, 1);
    if (std::exchange(size_, size) == size) {
        return;
    }

    bind();
    if (isMultisampled()) {
        attachRenderbuffers();
    } else {
        attachTextures();
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error(
            fmt::format("the graphics driver cannot draw a picture of {}x{}", size.x, size.y));
    }
}

void RenderTarget::attachTextures() {
    bindTexture(0, color_);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format_.color), size_.x, size_.y, 0, GL_RGBA,
                 format_.color == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT, nullptr);
    setSampling(GL_TEXTURE_2D, GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);

    if (format_.hasDepth) {
        bindTexture(0, depth_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size_.x, size_.y, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, nullptr);
        setSampling(GL_TEXTURE_2D, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_, 0);
    }
    bindTexture(0, 0);
}

void RenderTarget::attachRenderbuffers() {
    const auto attach = [&](GLenum attachment, GLuint renderbuffer, GLenum format) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, format_.samples, format, size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    };

    attach(GL_COLOR_ATTACHMENT0, sampledColor_, format_.color);
    if (format_.hasDepth) {
        attach(GL_DEPTH_ATTACHMENT, sampledDepth_, GL_DEPTH_COMPONENT24);
    }
}

void RenderTarget::bind(const glm::ivec4& area) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(area.x, area.y, area.z, area.w);
}

void RenderTarget::copyTo(const RenderTarget& other, const glm::ivec4& area, GLbitfield what) const {
    blit(other.framebuffer_, area, what);
}

void RenderTarget::stretchTo(const RenderTarget& other, const glm::ivec4& from, const glm::ivec4& to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_);
    glBlitFramebuffer(from.x, from.y, from.x + from.z, from.y + from.w, to.x, to.y, to.x + to.z, to.y + to.w,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    other.bind(to);
}

void RenderTarget::presentTo(GLuint framebuffer) const {
    blit(framebuffer, {0, 0, size_}, GL_COLOR_BUFFER_BIT);
}

void RenderTarget::blit(GLuint framebuffer, const glm::ivec4& area, GLbitfield what) const {
    const glm::ivec2 end(area.x + area.z, area.y + area.w);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(area.x, area.y, end.x, end.y, area.x, area.y, end.x, end.y, what, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(area.x, area.y, area.z, area.w);
}

Image RenderTarget::read() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);

    const std::size_t rowSize = std::size_t{4} * size_.x;
    Image image{size_.x, size_.y, std::vector<std::uint8_t>(rowSize * size_.y)};
    for (int row = 0; row < size_.y; ++row) {
        glReadPixels(0, size_.y - 1 - row, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.rgba[row * rowSize]);
    }
    return image;
}

void clearArea(const glm::ivec4& area, GLbitfield what) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, area.y, area.z, area.w);
    glClear(what);
    glDisable(GL_SCISSOR_TEST);
}

glm::vec4 cornersOf(const glm::ivec4& area, glm::ivec2 size) {
    return glm::vec4(area.x, area.y, area.x + area.z, area.y + area.w) / glm::vec4(size, size);
}

} // namespace diorama::gl

#include "engine/render/gl/depth_maps.h"

namespace diorama::gl {

DepthMaps::DepthMaps(int side, int layers) : side_(side) {
    bindTexture(0, depths_, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, side, side, layers, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    setSampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
}

void DepthMaps::begin(int layer, const glm::vec4& part) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths_, 0, layer);
    glViewport(0, 0, side_, side_);

    const glm::ivec4 texels = glm::round((part + 1.0f) / 2.0f * static_cast<float>(side_));
    glEnable(GL_SCISSOR_TEST);
    glScissor(texels.x, texels.y, texels.z - texels.x, texels.w - texels.y);
    glClear(GL_DEPTH_BUFFER_BIT);
}

} // namespace diorama::gl

#include "engine/render/gl/blended_pass.h"

namespace diorama::gl {

void BlendedPass::draw(MeshPass& meshes, const RenderTarget& linear, const glm::ivec4& area) {
    // Each takes a copy of the whole view, so after so many, nearer glass makes do with the last.
    constexpr int kMostBackdrops = 4;
    int backdrops = 0;

    std::ranges::sort(queued_, {}, [](const Queued& each) { return std::pair(-each.distance, each.order); });
    auto next = queued_.begin();
    const auto drawQueuedBeyond = [&](float distance) {
        for (; next != queued_.end() && next->distance >= distance; ++next) {
            next->draw();
        }
    };

    for (const Batch& batch : meshes.blendedBatches()) {
        drawQueuedBeyond(batch.distance);
        if (batch.key.material->transmission > 0 && backdrops++ < kMostBackdrops) {
            takeBackdrop(linear, area);
        }
        meshes.drawBlended(batch);
    }
    drawQueuedBeyond(0);
    queued_.clear();
}

void BlendedPass::takeBackdrop(const RenderTarget& linear, const glm::ivec4& area) {
    backdrop_.resize(linear.size());
    linear.copyTo(backdrop_, area, GL_COLOR_BUFFER_BIT);
    linear.bind(area);

    bindTexture(kBackdropUnit, backdrop_.texture());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

} // namespace diorama::gl

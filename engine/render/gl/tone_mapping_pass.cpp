#include "engine/render/gl/tone_mapping_pass.h"

#include "engine/render/gl/screen_pass.h"

namespace diorama::gl {

void ToneMappingPass::draw(const RenderTarget& linear, const RenderTarget& picture, const glm::ivec4& area,
                           const PostEffects& effects) {
    const std::size_t blurs = effects.bloom > 0 ? blur(linear, area) : 0;
    const Program& program =
        programs_[Variant().with(kBloom, blurs > 0).with(kGrading, effects != PostEffects{effects.bloom})];
    program.use();

    bindTexture(0, linear.texture());
    program.set("source", 0);
    if (blurs > 0) {
        bindTexture(1, levels_.front().texture());
        program.set("glow", 1);
        program.set("bloom", effects.bloom / static_cast<float>(blurs));
    }
    program.set("colorFilter", effects.filter);
    program.set("grading", glm::vec3(effects.contrast, effects.saturation, effects.vignette));
    drawOver(picture, cornersOf(area, picture.size()), program);
}

std::size_t ToneMappingPass::blur(const RenderTarget& linear, const glm::ivec4& area) {
    // The smallest level has about eight rows, so the glow is as wide in a picture of any size.
    const std::size_t count = std::max(std::lround(std::log2(area.w)) - 3, 1L);
    while (levels_.size() < count) {
        levels_.emplace_back(TargetFormat{GL_RGBA16F});
    }

    const glm::vec4 corners = cornersOf(area, linear.size());
    const Program& program = blurPrograms_[{}];
    program.use();
    program.set("source", 0);
    program.set("spread", 1.0f);

    for (std::size_t level = 0; level < count; ++level) {
        const RenderTarget& source = level == 0 ? linear : levels_[level - 1];
        levels_[level].resize(source.size() / 2);
        bindTexture(0, source.texture());
        program.set("threshold", level == 0 ? 0.8f : 0.0f);
        drawOver(levels_[level], corners, program);
    }

    const Blending blending;
    glBlendFunc(GL_ONE, GL_ONE);
    program.set("spread", 0.6f);
    for (std::size_t level = count - 1; level > 0; --level) {
        bindTexture(0, levels_[level].texture());
        drawOver(levels_[level - 1], corners, program);
    }
    return count;
}

} // namespace diorama::gl

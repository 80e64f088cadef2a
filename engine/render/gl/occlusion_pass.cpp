#include "engine/render/gl/occlusion_pass.h"

#include "engine/render/gl/screen_pass.h"

namespace diorama::gl {

void OcclusionPass::draw(const RenderTarget& depths, const View& view, const Atmosphere& atmosphere) {
    noisy_.resize(depths.size() / 2);
    blurred_.resize(depths.size() / 2);
    bindTexture(0, depths.depthTexture());

    for (const bool blurs : {false, true}) {
        const Program& program = programs_[Variant().with(kBlur, blurs)];
        program.use();
        bindTexture(1, blurs ? noisy_.texture() : 0);
        program.set("depths", 0);
        program.set("source", 1);
        program.set("projection", view.projection);
        program.set("radius", atmosphere.occlusionRadius);
        program.set("strength", atmosphere.occlusion);
        drawOver(blurs ? blurred_ : noisy_, cornersOf(view.area, depths.size()), program);
    }
    bindTexture(kOcclusionUnit, blurred_.texture());
}

} // namespace diorama::gl

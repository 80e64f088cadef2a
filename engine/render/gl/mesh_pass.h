#pragma once

#include "engine/render/gl/shadow_pass.h"
#include "engine/render/gl/sky_pass.h"

namespace diorama::gl {

/// Draws lit meshes, each batch with a shader that has only what it and the view use.
class MeshPass {
public:
    MeshPass(GpuAssets& assets, const ShadowPass& shadows, const SkyPass& sky);

    void prepare(const World& world, const View& view, std::span<const Entity> visible,
                 const ViewLights& lights);

    void drawOpaque() { drawBatches(false); }
    void drawBlended();

private:
    void drawBatches(bool blended);
    Variant variantFor(const Batch& batch) const;
    void supplyView(const Program& program) const;

    GpuAssets& assets_;
    const ShadowPass& shadows_;
    const SkyPass& sky_;
    Variants programs_;
    DrawList list_;

    const View* view_ = nullptr;
    const ViewLights* lights_ = nullptr;
    std::vector<glm::vec4> packedSuns_;
    std::vector<glm::vec4> packedLamps_;
};

} // namespace diorama::gl

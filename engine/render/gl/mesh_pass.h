#pragma once

#include "engine/render/gl/gpu_assets.h"
#include "engine/render/gl/scene_lighting.h"

namespace diorama::gl {

/// Draws lit meshes, each batch with a shader that has only what it and the view use.
class MeshPass {
public:
    MeshPass(GpuAssets& assets, const SceneLighting& lighting) : assets_(assets), lighting_(lighting) {}

    void prepare(const World& world, const View& view, std::span<const Entity> visible,
                 glm::ivec2 pictureSize);

    /// From back to front.
    std::span<const Batch> blendedBatches() const;

    /// With the solid texels of the blended ones. `more` is what the view needs besides its lighting.
    void drawOpaque(const Variant& more);

    /// The rest of one blended batch. For glass, the backdrop must be bound to its unit.
    void drawBlended(const Batch& batch);

    /// Draws one instance of each batch with that lighting, so that the driver makes all that it needs for
    /// them.
    void rehearse(const Variant& lighting, const Variant& more);

private:
    void draw(const Batch& batch, const Variant& variant);
    void supplyView(const Program& program) const;

    GpuAssets& assets_;
    const SceneLighting& lighting_;
    Variants programs_{meshShaders()};
    DrawList list_;

    const World* world_ = nullptr;
    const View* view_ = nullptr;
    glm::ivec2 pictureSize_{1};

    /// Those that have been given this view.
    std::vector<const Program*> supplied_;
};

} // namespace diorama::gl

#pragma once

#include "engine/render/gl/gpu_assets.h"

namespace diorama::gl {

/// Draws meshes in one colour, for their depth or their outline. Its red is 1, and its green is `shade`.
class SilhouettePass {
public:
    explicit SilhouettePass(GpuAssets& assets) : assets_(assets) {}

    /// Unless `clearPartsToo`, only what is solid is drawn.
    void draw(const World& world, std::span<const Entity> entities, const glm::mat4& viewProjection,
              bool clearPartsToo, float shade = 1);

private:
    GpuAssets& assets_;
    Variants programs_{silhouetteShaders()};
    DrawList list_;
};

} // namespace diorama::gl

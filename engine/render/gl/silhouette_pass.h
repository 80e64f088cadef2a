#pragma once

#include "engine/render/gl/gpu_assets.h"
#include "engine/render/gl/program.h"

namespace diorama::gl {

/// Draws meshes in one colour, for their depth or their outline. Its red is 1, and its green is `shade`.
class SilhouettePass {
public:
    explicit SilhouettePass(GpuAssets& assets);

    void draw(const World& world, std::span<const Entity> entities, const glm::mat4& viewProjection,
              bool blendedToo, float shade = 1);

private:
    GpuAssets& assets_;
    Variants programs_;
    DrawList list_;
};

} // namespace diorama::gl

#pragma once

#include "engine/render/gl/gpu_assets.h"

namespace diorama::gl {

/// Draws meshes in one colour, for their depth or their outline. Its red is 1, and its green is `shade`.
class SilhouettePass {
public:
    explicit SilhouettePass(GpuAssets& assets) : assets_(assets) {}

    /// Meshes are drawn in the detail that suits it, from wherever they are seen, so that a shadow fits its
    /// mesh.
    void setResolution(const Resolution& resolution) { resolution_ = resolution; }

    enum class Purpose : std::uint8_t {
        /// Both sides of what is solid.
        Shadow,
        /// Just what the opaque pass will draw.
        Depth,
        /// Everything.
        Outline
    };

    void draw(const World& world, std::span<const Entity> entities, const glm::mat4& viewProjection,
              Purpose purpose, float shade = 1);

private:
    GpuAssets& assets_;
    Variants programs_{silhouetteShaders()};
    DrawList list_;
    Resolution resolution_;
};

} // namespace diorama::gl

#pragma once

#include "engine/render/cascades.h"
#include "engine/render/gl/depth_maps.h"
#include "engine/render/gl/silhouette_pass.h"

namespace diorama::gl {

/// The cascades of a directional light.
class SunShadows {
public:
    explicit SunShadows(SilhouettePass& silhouettes) : silhouettes_(silhouettes) {}

    /// Changes the framebuffer, the viewport and the scissor test.
    void draw(const World& world, const View& view, const PlacedLight& sun, std::span<const Entity> visible);

    /// Gives the program in use what shadows.glsl reads.
    void supply(const Program& program) const;

private:
    void drawCascade(const World& world, const View& view, std::size_t index, const Cascade& cascade,
                     const Aabb& seen);

    SilhouettePass& silhouettes_;
    std::vector<Entity> casters_;

    /// Made when first needed.
    std::optional<DepthMaps> cascadeMaps_;

    std::array<glm::mat4, kCascades> toMaps_{};
    std::array<glm::vec4, kCascades> spheres_{};
    glm::vec4 cascadeGrains_{0};
};

} // namespace diorama::gl

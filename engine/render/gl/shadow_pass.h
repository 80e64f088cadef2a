#pragma once

#include "engine/render/cascades.h"
#include "engine/render/gl/depth_maps.h"
#include "engine/render/gl/silhouette_pass.h"

namespace diorama::gl {

/// Draws the shadow maps of a view's lights: cascades for a directional one, and one for each spot.
class ShadowPass {
public:
    explicit ShadowPass(SilhouettePass& silhouettes) : silhouettes_(silhouettes) {}

    /// Changes the framebuffer and the viewport if any light casts.
    void draw(const World& world, const View& view, const ViewLights& lights,
              std::span<const Entity> visible);

    /// Gives the program in use what shadows.glsl reads.
    void supply(const Program& program) const;

private:
    void drawCascade(const World& world, const View& view, std::size_t index, const Cascade& cascade,
                     const Aabb& seen);
    void drawSpot(const World& world, const View& view, std::size_t index, const PlacedLight& spot);
    void findCasters(const World& world, const View& view, const glm::mat4& volume);

    SilhouettePass& silhouettes_;
    std::vector<Entity> casters_;

    /// Made when first needed.
    std::optional<DepthMaps> cascadeMaps_;
    std::optional<DepthMaps> spotMaps_;

    /// The cascades, then the spots.
    std::array<glm::mat4, kCascades + kMostCastingSpots> toMaps_{};
    std::array<glm::vec4, kCascades> spheres_{};
    glm::vec4 cascadeGrains_{0};

    /// At a distance of one metre.
    glm::vec4 spotGrains_{0};
};

} // namespace diorama::gl

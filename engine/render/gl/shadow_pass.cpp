#include "engine/render/gl/shadow_pass.h"

#include "engine/spatial/spatial_index.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama::gl {
namespace {

constexpr int kSpotTexels = 1024;

/// Something this far towards the light still casts a shadow.
constexpr float kCasterReach = 1000;

/// The filter reads this many texels around a point.
constexpr float kFilterReach = 8;

/// A map cannot span 180 degrees, so the rim of a wider spot has no shadows.
constexpr float kWidestSpotMap = 150;

} // namespace

void ShadowPass::draw(const World& world, const View& view, const ViewLights& lights,
                      std::span<const Entity> visible) {
    if (!lights.firstSunCasts && lights.castingSpots == 0) {
        return;
    }

    Aabb seen;
    auto& index = *world.system<SpatialIndex>();
    for (const Entity entity : visible) {
        seen.add(index.boundsOf(entity));
    }
    if (seen.empty()) {
        return;
    }

    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);

    if (lights.firstSunCasts) {
        const std::array<Cascade, kCascades> cascades = cascadesFor(view, lights.suns.front(), seen);
        for (std::size_t i = 0; i < kCascades; ++i) {
            drawCascade(world, view, i, cascades.at(i), seen);
        }
    }
    for (std::size_t i = 0; i < lights.castingSpots; ++i) {
        drawSpot(world, view, i, lights.lamps[i]);
    }

    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);
}

void ShadowPass::supply(const Program& program) const {
    bindTexture(kCascadeUnit, cascadeMaps_ ? cascadeMaps_->texture() : 0, GL_TEXTURE_2D_ARRAY);
    bindTexture(kSpotShadowUnit, spotMaps_ ? spotMaps_->texture() : 0, GL_TEXTURE_2D_ARRAY);

    program.set("toShadowMaps", toMaps_);
    program.set("cascadeSpheres", spheres_);
    program.set("cascadeGrains", cascadeGrains_);
    program.set("spotGrains", spotGrains_);
}

void ShadowPass::drawCascade(const World& world, const View& view, std::size_t index, const Cascade& cascade,
                             const Aabb& seen) {
    toMaps_.at(index) = cascade.toMap;
    spheres_.at(index) = {cascade.centre, cascade.radius * cascade.radius};
    cascadeGrains_[static_cast<int>(index)] = cascade.grain;
    if (cascade.radius == 0) {
        return;
    }

    // Only the part of the map that something visible lies in is ever read.
    const Aabb inMap = seen.transformed(cascade.toMap);
    const glm::vec3 low = glm::clamp(inMap.min - 2 * kFilterReach / kCascadeTexels, -1.0f, 1.0f);
    const glm::vec3 high = glm::clamp(inMap.max + 2 * kFilterReach / kCascadeTexels, -1.0f, 1.0f);
    const glm::mat4 volume =
        glm::ortho(low.x, high.x, low.y, high.y, 1 + kCasterReach / cascade.radius, -high.z) * cascade.toMap;

    if (!cascadeMaps_) {
        cascadeMaps_.emplace(kCascadeTexels, kCascades);
    }
    cascadeMaps_->begin(static_cast<int>(index), {low.x, low.y, high.x, high.y});

    findCasters(world, view, volume);

    // The map's depth reaches just as far towards the light as its casters do, so it keeps its precision.
    Aabb casting;
    for (const Entity caster : casters_) {
        casting.add(world.system<SpatialIndex>()->boundsOf(caster));
    }
    const float nearest = casting.empty() ? -1
                                          : std::clamp(casting.transformed(cascade.toMap).min.z,
                                                       -1 - kCasterReach / cascade.radius, -1.0f);
    toMaps_.at(index) = glm::ortho(-1.0f, 1.0f, -1.0f, 1.0f, -nearest, -1.0f) * cascade.toMap;
    silhouettes_.draw(world, casters_, toMaps_.at(index), false);
}

void ShadowPass::drawSpot(const World& world, const View& view, std::size_t index, const PlacedLight& spot) {
    const float angle =
        std::min(2 * std::acos(spot.lightSource.edgeCone) * 1.05f, glm::radians(kWidestSpotMap));
    const float nearPlane = std::min(0.1f, spot.lightSource.range / 50);
    const glm::mat4 toMap = glm::perspective(angle, 1.0f, nearPlane, spot.lightSource.range) *
                            viewFromLight(spot.position, spot.direction);

    toMaps_.at(kCascades + index) = toMap;
    spotGrains_[static_cast<int>(index)] = 2 * std::tan(angle / 2) / kSpotTexels;

    if (!spotMaps_) {
        spotMaps_.emplace(kSpotTexels, kMostCastingSpots);
    }
    spotMaps_->begin(static_cast<int>(index));
    findCasters(world, view, toMap);
    silhouettes_.draw(world, casters_, toMap, false);
}

void ShadowPass::findCasters(const World& world, const View& view, const glm::mat4& volume) {
    casters_.clear();
    world.system<SpatialIndex>()->cull(Frustum(volume), casters_);
    if (view.hides) {
        std::erase_if(casters_, view.hides);
    }
}

} // namespace diorama::gl

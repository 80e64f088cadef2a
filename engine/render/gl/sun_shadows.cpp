#include "engine/render/gl/sun_shadows.h"

#include "engine/render/culling.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama::gl {
namespace {

/// Something this far towards the light still casts a shadow.
constexpr float kCasterReach = 1000;

/// The filter reads this many texels around a point.
constexpr float kFilterReach = 8;

} // namespace

void SunShadows::draw(const World& world, const View& view, const PlacedLight& sun,
                      std::span<const Entity> visible) {

    Aabb seen;
    auto& index = *world.system<SpatialIndex>();
    for (const Entity entity : visible) {
        seen.add(index.boundsOf(entity));
    }
    if (seen.empty()) {
        spheres_ = {};
        return;
    }

    const std::array<Cascade, kCascades> cascades = cascadesFor(view, sun, seen);
    for (std::size_t i = 0; i < kCascades; ++i) {
        drawCascade(world, view, i, cascades.at(i), seen);
    }
}

void SunShadows::supply(const Program& program) const {
    bindTexture(kCascadeUnit, cascadeMaps_ ? cascadeMaps_->texture() : 0, GL_TEXTURE_2D_ARRAY);

    program.set("toCascades", toMaps_);
    program.set("cascadeSpheres", spheres_);
    program.set("cascadeGrains", cascadeGrains_);
}

void SunShadows::drawCascade(const World& world, const View& view, std::size_t index, const Cascade& cascade,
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

    findMeshes(world, view, volume, casters_);

    // The map's depth reaches just as far towards the light as its casters do, so it keeps its precision.
    Aabb casting;
    for (const Entity caster : casters_) {
        casting.add(world.system<SpatialIndex>()->boundsOf(caster));
    }
    const float nearest = casting.empty() ? -1
                                          : std::clamp(casting.transformed(cascade.toMap).min.z,
                                                       -1 - kCasterReach / cascade.radius, -1.0f);
    toMaps_.at(index) = glm::ortho(-1.0f, 1.0f, -1.0f, 1.0f, -nearest, -1.0f) * cascade.toMap;
    silhouettes_.draw(world, casters_, toMaps_.at(index), SilhouettePass::Purpose::Shadow);
}

} // namespace diorama::gl

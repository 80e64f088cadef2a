#include "engine/render/gl/shadow_pass.h"

#include "engine/spatial/spatial_index.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace diorama::gl {
namespace {

constexpr int kMapSize = 2048;

/// Shadows reach this far from the eye.
constexpr float kReach = 80;

/// Something this far towards the light still casts a shadow.
constexpr float kCasterReach = 1000;

Aabb shadowedRegion(SpatialIndex& index, const View& view, std::span<const Entity> visible) {
    Aabb seen;
    for (const Entity entity : visible) {
        seen.add(index.boundsOf(entity));
    }

    if (view.isOrthographic()) {
        return seen;
    }

    Aabb nearby{view.eye(), view.eye()};
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}, {0, 0}}) {
        nearby.add(view.eye() + view.rayThrough(corner).direction * kReach);
    }

    const Aabb both{glm::max(seen.min, nearby.min), glm::min(seen.max, nearby.max)};
    return glm::all(glm::lessThanEqual(both.min, both.max)) ? both : Aabb();
}

} // namespace

ShadowPass::Map::Map() {
    bindTexture(0, depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, kMapSize, kMapSize, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

std::optional<Shadow> ShadowPass::draw(const World& world, const View& view,
                                       std::span<const PlacedLight> lights, std::span<const Entity> visible) {
    const auto sun = std::ranges::find_if(lights, [](const PlacedLight& light) {
        return light.emitter.shadows && light.emitter.type == LightType::Directional;
    });
    if (sun == lights.end()) {
        return std::nullopt;
    }

    auto& index = *world.system<SpatialIndex>();
    const Aabb region = shadowedRegion(index, view, visible);
    if (region.empty() || region.radius() == 0) {
        return std::nullopt;
    }

    const glm::vec3 up = std::abs(sun->direction.y) < 0.99f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
    const glm::mat4 fromLight = glm::lookAt(glm::vec3(0), sun->direction, up);
    const Aabb tight = region.transformed(fromLight);
    const Aabb box{tight.min - region.radius() * 0.02f, tight.max + region.radius() * 0.02f};
    const auto volume = [&](float towardsLight) {
        return glm::ortho(box.min.x, box.max.x, box.min.y, box.max.y, -box.max.z - towardsLight, -box.min.z) *
               fromLight;
    };

    casters_.clear();
    index.cull(Frustum(volume(kCasterReach)), casters_);
    if (view.hides) {
        std::erase_if(casters_, view.hides);
    }

    if (!map_) {
        map_.emplace();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, map_->framebuffer);
    glViewport(0, 0, kMapSize, kMapSize);
    glClear(GL_DEPTH_BUFFER_BIT);

    // Clamping flattens the casters in front of the volume onto it, so depth keeps its precision.
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2, 4);
    silhouettes_.draw(world, casters_, volume(0), false);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);

    return Shadow{static_cast<int>(sun - lights.begin()), map_->depths, volume(0),
                  std::max(box.size().x, box.size().y) / kMapSize};
}

} // namespace diorama::gl

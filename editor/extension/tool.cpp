#include "editor/extension/tool.h"

#include "engine/render/picking.h"

namespace diorama {

std::optional<SurfacePoint> ToolContext::surface(const EntityFilter& ignores) const {
    const World& world = source.world();
    const Ray ray = projector.rayAt(pointer.pixel);
    const auto hit = pickSurface(world, ray, [&](Entity entity) {
        return source.marks().hidden.covers(world, entity) || (ignores && ignores(entity));
    });
    if (hit) {
        return SurfacePoint{hit->entity, ray.origin + ray.direction * hit->distance, hit->normal, hit->slot};
    }

    // Seen straight from a side, the grid stands up to face the eye.
    const glm::vec3 back = projector.view().pose[2];
    const bool standsUp =
        projector.view().isOrthographic() && std::max(std::abs(back.x), std::abs(back.z)) > 0.999f;
    const glm::vec3 normal = standsUp ? glm::round(back) : glm::vec3(0, 1, 0);
    const std::optional<glm::vec3> ground = projector.onPlane(pointer.pixel, glm::vec3(0), normal);
    return ground ? std::optional(SurfacePoint{{}, *ground, normal}) : std::nullopt;
}

} // namespace diorama

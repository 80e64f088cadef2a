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
        return SurfacePoint{hit->entity, ray.origin + ray.direction * hit->distance, hit->normal};
    }

    const std::optional<glm::vec3> ground = projector.onPlane(pointer.pixel, glm::vec3(0), {0, 1, 0});
    return ground ? std::optional(SurfacePoint{{}, *ground}) : std::nullopt;
}

} // namespace diorama

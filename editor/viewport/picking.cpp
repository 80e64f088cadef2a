#include "editor/viewport/picking.h"

#include "editor/viewport/markers.h"
#include "editor/viewport/surfaces.h"

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

bool isUntouchable(const EntitySource& source, Entity entity) {
    return source.marks().hidden.covers(source.world(), entity) ||
           source.marks().locked.covers(source.world(), entity);
}

} // namespace

Entity entityAt(const EntitySource& source, const EditorFeature& features, const Projector& projector,
                glm::vec2 pixel) {
    const std::vector<Marker> markers = markersOf(source, features, projector);
    for (const Marker& marker : markers | std::views::reverse) {
        if (glm::distance(marker.pixel, pixel) <= kMarkerRadius && !isUntouchable(source, marker.entity)) {
            return marker.entity;
        }
    }

    const auto hit = pickSurface(source.world(), projector.rayAt(pixel),
                                 [&](Entity entity) { return isUntouchable(source, entity); });
    return hit ? hit->entity : Entity();
}

Ids entitiesIn(const EntitySource& source, const EditorFeature& features, const Projector& projector,
               glm::vec2 corner, glm::vec2 opposite) {
    const auto isInBox = [&](std::optional<glm::vec2> pixel) {
        return pixel && *pixel == glm::clamp(*pixel, glm::min(corner, opposite), glm::max(corner, opposite));
    };

    std::vector<Entity> found;
    if (auto* index = source.world().system<SpatialIndex>()) {
        index->cull(Frustum(projector.view().viewProjection()), found);
        std::erase_if(found, [&](Entity entity) {
            return !isInBox(projector.pixelOf(index->boundsOf(entity).centre()));
        });
    }
    for (const Marker& marker : markersOf(source, features, projector)) {
        if (isInBox(marker.pixel)) {
            found.push_back(marker.entity);
        }
    }

    Ids ids;
    for (const Entity entity : std::set(found.begin(), found.end())) {
        if (!isUntouchable(source, entity)) {
            ids.push_back(source.world().id(entity));
        }
    }
    return ids;
}

DropPlace dropPlaceAt(const EntitySource& source, const Projector& projector, glm::vec2 pixel,
                      const glm::vec3& pivot) {
    const World& world = source.world();
    const Ray ray = projector.rayAt(pixel);

    // A locked floor can still be built on.
    if (const auto hit = pickSurface(
            world, ray, [&](Entity entity) { return source.marks().hidden.covers(world, entity); })) {
        return {isUntouchable(source, hit->entity) ? "" : world.id(hit->entity),
                ray.origin + ray.direction * hit->distance};
    }

    const std::optional<glm::vec3> ground = projector.onPlane(pixel, glm::vec3(0), {0, 1, 0});
    return {{}, ground ? *ground : projector.onPlane(pixel, pivot, projector.view().pose[2]).value_or(pivot)};
}

} // namespace diorama

#include "editor/viewport/picking.h"

#include "editor/viewport/markers.h"
#include "editor/viewport/surfaces.h"

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

bool isUntouchable(const EntitySource& source, Entity entity) {
    return !source.marks().allowEditing(source.world(), entity);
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

DropPlace dropPlaceAt(const ToolContext& context, const glm::vec3& pivot) {
    const std::optional<SurfacePoint> surface = context.surface();
    if (!surface) {
        return {{},
                context.projector.onPlane(context.pointer.pixel, pivot, context.projector.view().pose[2])
                    .value_or(pivot)};
    }

    // A locked floor can still be built on.
    const bool isLocked = isUntouchable(context.source, surface->entity);
    return {.entity = isLocked ? "" : context.source.world().id(surface->entity),
            .point = surface->point,
            .slot = surface->slot};
}

} // namespace diorama

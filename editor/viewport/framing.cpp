#include "editor/viewport/framing.h"

#include "editor/model/selected.h"
#include "editor/viewport/surfaces.h"
#include "engine/render/cameras.h"

namespace diorama {

Aabb boundsToFrame(const EntitySource& source) {
    const World& world = source.world();
    auto* index = world.system<SpatialIndex>();
    if (index == nullptr) {
        return {};
    }

    Aabb box = source.selection().empty() ? index->liveBounds() : Aabb();
    for (const Entity entity : withDescendants(world, topmostOf(world, source.selectedEntities()))) {
        if (!source.marks().hidden.covers(world, entity)) {
            box.add(index->boundsOf(entity));
        }
    }

    if (box.empty()) {
        for (const std::string& id : source.selection()) {
            box.add(glm::vec3(worldMatrixOf(world, world.find(id))[3]));
        }
    }
    return box;
}

void closeInOnAction(const World& world, OrbitCamera& camera, glm::ivec2 size) {
    constexpr float kFarLarger = 5;
    constexpr float kStepBack = 2;

    auto* cameras = world.system<Cameras>();
    const std::span<const View> seen = cameras != nullptr ? cameras->views(size) : std::span<const View>();
    const auto hit = seen.empty() ? std::nullopt : pickSurface(world, seen.front().rayThrough({0, 0}), {});
    if (hit && hit->distance > 1 && hit->distance * kFarLarger < camera.distance) {
        const OrbitCamera overview = camera;
        camera.distance = hit->distance;
        camera.lookFrom(seen.front());

        // Back and aside, so that the camera's own icon covers nothing.
        camera.distance *= kStepBack;
        camera.orbit({-100, 30});

        // That place may be among trees, or behind a wall.
        const auto obstacle = pickSurface(world, camera.view(size).rayThrough({0, 0}), {});
        if (obstacle && obstacle->distance < camera.distance / kStepBack) {
            camera = overview;
        }
    }
}

std::optional<glm::vec3> standingPlaceAt(const EntitySource& source, const Projector& projector,
                                         glm::vec2 pixel) {
    constexpr float kClearOfWalls = 0.6f;

    const World& world = source.world();
    const auto isHidden = [&](Entity entity) { return source.marks().hidden.covers(world, entity); };
    const Ray ray = projector.rayAt(pixel);
    const std::optional<Meshes::Hit> hit = pickSurface(world, ray, isHidden);
    if (!hit) {
        return std::nullopt;
    }

    glm::vec3 point = ray.origin + ray.direction * hit->distance;
    if (hit->normal.y < 0.5f) {
        point += hit->normal * kClearOfWalls;
        const std::optional<Meshes::Hit> floor = pickSurface(world, {point, {0, -1, 0}}, isHidden);
        point.y = floor ? point.y - floor->distance : std::min(point.y, 0.0f);
    }
    return glm::round(point * 1000.0f) / 1000.0f + 0.0f;
}

} // namespace diorama

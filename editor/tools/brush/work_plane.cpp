#include "editor/tools/brush/work_plane.h"

#include "editor/extension/placer.h"
#include "editor/viewport/surfaces.h"
#include "engine/brush/components.h"
#include "engine/spatial/placements.h"
#include <glm/gtc/quaternion.hpp>

namespace diorama {
namespace {

constexpr float kParallel = 0.9999f;

float alignmentOf(const glm::vec3& way) {
    return std::abs(way[axisNearest(way)]);
}

float toMillimetres(float metres) {
    return std::round(metres * 1000) / 1000;
}

} // namespace

WorkPlane::WorkPlane(const World& world, const SurfacePoint& surface) {
    chooseAxes(world, surface);
    const glm::vec3 normal = surface.normal * axes_;
    across_ = axisNearest(normal);
    side_ = normal[across_] < 0 ? -1 : 1;
    level_ = toMillimetres(fromWorld(surface.point)[across_]);

    if (world.get<Brush>(surface.entity) != nullptr) {
        forEachVertex(world, {&surface.entity, 1}, [&](const glm::vec3& vertex) {
            if (const glm::vec3 corner = fromWorld(vertex); std::abs(corner[across_] - level_) < 0.002f) {
                for (int axis = 0; axis < 3; ++axis) {
                    stops_.at(axis).insert(toMillimetres(corner[axis]));
                }
            }
        });
    }
}

void WorkPlane::chooseAxes(const World& world, const SurfacePoint& surface) {
    const glm::vec3& normal = surface.normal;
    const bool isBrush = world.get<Brush>(surface.entity) != nullptr;
    const glm::mat4 pose = poseOf(worldMatrixOf(world, surface.entity));
    const bool isTurned = std::min(alignmentOf(pose[0]), alignmentOf(pose[1])) < kParallel;

    // The stones of a modelled floor lean every way, but are meant to be flat.
    if (isBrush && isTurned && alignmentOf(normal * glm::mat3(pose)) > kParallel) {
        axes_ = pose;
        origin_ = pose[3];
    } else if (alignmentOf(normal) > (isBrush ? kParallel : 0.9f)) {
        axes_ = glm::mat3(1);
    } else if (normal.y > 0.5f) {
        axes_ = glm::mat3_cast(glm::quat(glm::vec3(0, 1, 0), normal));
    } else {
        const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), normal));
        axes_ = {right, glm::cross(normal, right), normal};
    }
}

std::optional<glm::vec3> WorkPlane::pointAt(const ToolContext& context) const {
    const std::optional<glm::vec3> hit =
        context.projector.onPlane(context.pointer.pixel, toWorld(glm::mat3(level_)[across_]), axes_[across_]);
    if (!hit) {
        return std::nullopt;
    }

    glm::vec3 point = fromWorld(*hit);
    const float step = context.pointer.holdsCtrl ? 0.01f : context.settings.steps.distance;
    for (int axis = 0; axis < 3; ++axis) {
        float nearest = toMillimetres(std::round(point[axis] / step) * step);
        for (const float stop : stops_.at(axis)) {
            if (std::abs(stop - point[axis]) < std::abs(nearest - point[axis])) {
                nearest = stop;
            }
        }
        point[axis] = axis == across_ ? level_ : nearest;
    }
    return point;
}

glm::vec3 WorkPlane::withinFace(glm::vec3 point) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (const std::set<float>& stops = stops_.at(axis); axis != across_ && !stops.empty()) {
            point[axis] = std::clamp(point[axis], *stops.begin(), *stops.rbegin());
        }
    }
    return point;
}

WallBehind wallBehind(const World& world, const glm::vec3& point, const glm::vec3& normal) {
    constexpr float kStepIn = 0.002f;

    // Where two brushes are flush, the ray may meet the front of the second before the back of the first.
    const auto exitFrom = [&](const Ray& ray) -> std::optional<Meshes::Hit> {
        const auto nearestBut = [&](Entity ignored) {
            return pickSurface(world, ray, [&](Entity entity) {
                return entity == ignored || world.get<Brush>(entity) == nullptr;
            });
        };
        const std::optional<Meshes::Hit> first = nearestBut({});
        const std::optional<Meshes::Hit> exit =
            first && !first->isFromBehind ? nearestBut(first->entity) : first;
        return exit && exit->isFromBehind && exit->distance < first->distance + kStepIn ? exit : std::nullopt;
    };

    WallBehind wall;
    while (const std::optional<Meshes::Hit> exit =
               exitFrom({point - normal * (wall.thickness + kStepIn), -normal})) {
        if (wall.thickness == 0) {
            wall.parent = world.parent(exit->entity);
        }
        while (wall.parent && !world.isWithin(exit->entity, wall.parent)) {
            wall.parent = world.parent(wall.parent);
        }
        wall.thickness += exit->distance + kStepIn;
    }

    wall.thickness = toMillimetres(wall.thickness);
    return wall;
}

} // namespace diorama

#include "editor/extension/placer.h"

#include "editor/model/selected.h"
#include "engine/world/spawn.h"
#include <glm/gtc/quaternion.hpp>

namespace diorama {
namespace {

WorldServices onlyForLooking(WorldServices services) {
    services.plays = false;
    services.print = {};
    services.report = {};
    return services;
}

} // namespace

Placer::Placer(const EntitySource& source, SceneEntity entity)
    : entity_(std::move(entity)), assets_(source.world().assets().store()),
      world_(source.world().schema(), assets_, {}, onlyForLooking(source.world().services())) {
    assets_.setWaits(false);
    add();
    world_.setActive(copies_.front(), false);
}

std::optional<Transform> Placer::aim(const ToolContext& context, Alignment alignment) const {
    const std::optional<SurfacePoint> surface = context.surface();
    if (!surface) {
        return std::nullopt;
    }

    Transform place{context.pointer.snapsToSteps ? snappedOnSurface(*surface, context.settings.steps.distance)
                                                 : glm::round(surface->point * 1000.0f) / 1000.0f,
                    {0, yaw_, 0}};
    const glm::vec3 normal = surface->normal;
    if (alignment == Alignment::Surface) {
        const glm::mat3 tilt = glm::mat3_cast(glm::quat(glm::vec3(0, 1, 0), normal));
        place.rotation = Transform::anglesNear(tilt * glm::mat3(place.matrix()), place.rotation);
    } else if (alignment == Alignment::Walls && surface->entity && std::abs(normal.y) < 0.3f) {
        place.rotation.y = std::remainder(yaw_ + glm::degrees(std::atan2(normal.x, normal.z)), 360.0f);
    }

    place.rotation = glm::round(place.rotation * 100.0f) / 100.0f;
    return place;
}

void Placer::turn(float notches, const ToolSettings& settings) {
    const auto whole = static_cast<float>(wheel_.takeWhole(notches));
    yaw_ = std::remainder(yaw_ + whole * settings.steps.degrees, 360.0f);
}

void Placer::show(std::span<const Transform> places) {
    while (copies_.size() <= places.size()) {
        add();
    }

    for (std::size_t index = 1; index < copies_.size(); ++index) {
        world_.setActive(copies_[index], index <= places.size());
        if (index <= places.size()) {
            world_.modify<Transform>(copies_[index], [&](Transform& own) { own = places[index - 1]; });
        }
    }
}

const World& Placer::ghosts() {
    world_.takeAssetChanges();
    world_.refresh();
    return world_;
}

Aabb Placer::bounds() {
    return boundsWithDescendants(ghosts(), copies_.front());
}

void Placer::add() {
    SceneEntity copy = entity_;
    copy.id = std::to_string(copies_.size());
    copies_.push_back(spawnEntity(world_, copy, {}, {}, false));
    spawnMembers(world_, copy, copies_.back());
}

int axisNearest(const glm::vec3& way) {
    const glm::vec3 lean = glm::abs(way);
    const int flatter = lean.x > lean.z ? 0 : 2;
    return lean.y >= lean[flatter] ? 1 : flatter;
}

glm::vec3 snappedOnSurface(const SurfacePoint& surface, float step) {
    const int across = axisNearest(surface.normal);
    glm::vec3 snapped = glm::round(surface.point / step) * step;
    snapped[across] = surface.point[across];
    snapped[across] -= glm::dot(snapped - surface.point, surface.normal) / surface.normal[across];
    return snapped;
}

} // namespace diorama

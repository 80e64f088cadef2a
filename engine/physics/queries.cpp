#include "engine/physics/queries.h"

#include <ranges>

namespace diorama {
namespace {

/// A ray is a sphere this small, so that it still has a normal where it stops.
constexpr double kRayRadius = 1e-5;

Space::PoseOf latestPoses(const PartFilter& counts) {
    return [&counts](const BodyPart& part) { return counts(part) ? &part.body->latestPose() : nullptr; };
}

} // namespace

std::optional<RayHit> castSphere(const Space& space, const Ray& ray, float reach, float radius,
                                 const PartFilter& counts) {
    const btVector3 origin = toBullet(ray.origin);
    const Cast cast{Convex::sphere(origin, std::max<double>(radius, kRayRadius)),
                    toBullet(ray.direction) * reach};
    const std::optional<PartHit> hit = space.firstHit(cast, latestPoses(counts));
    if (!hit) {
        return std::nullopt;
    }

    const Separation& found = hit->separation;
    const double distance = radius > 0 ? cast.way.length() * hit->fraction : origin.distance(found.point);
    return RayHit{hit->part->collider, fromBullet(found.point), fromBullet(found.normal),
                  static_cast<float>(distance)};
}

std::vector<Entity> overlapping(const Space& space, const Convex& shape, const PartFilter& counts) {
    const Convex centre = Convex::sphere(shape.centroid(), 0);
    std::map<Entity, double> distances;
    space.forEachNear(shape, 0, latestPoses(counts),
                      [&](const BodyPart& part, const Convex& piece, const Separation& /*found*/) {
                          double& nearest =
                              distances.try_emplace(part.collider, BT_LARGE_FLOAT).first->second;
                          nearest = std::min(nearest, std::max(separationOf(centre, piece).distance, 0.0));
                      });

    std::vector<Entity> entities;
    std::ranges::copy(distances | std::views::keys, std::back_inserter(entities));
    std::ranges::stable_sort(entities, {}, [&](Entity entity) { return distances.at(entity); });
    return entities;
}

} // namespace diorama

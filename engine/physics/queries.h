#pragma once

#include "engine/physics/physics.h"
#include "engine/physics/simulation/space.h"

namespace diorama {

// Both find a collider where its entity is now, even if its body has yet to get there.

using PartFilter = std::function<bool(const BodyPart&)>;

/// With no radius it is a ray.
std::optional<RayHit> castSphere(const Space& space, const Ray& ray, float reach, float radius,
                                 const PartFilter& counts);

/// Each collider once, with those that are nearest to the shape's centre first.
std::vector<Entity> overlapping(const Space& space, const Convex& shape, const PartFilter& counts);

} // namespace diorama

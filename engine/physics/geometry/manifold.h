#pragma once

#include "engine/physics/geometry/convex.h"

namespace diorama {

struct ContactPoint {
    /// On the second shape.
    btVector3 position;
    double distance = 0;

    /// What the solver pushed with there.
    double impulse = 0;
};

/// Adds the corners of the patch where two shapes face each other along a normal, from the second to the
/// first. Those further apart than `reach` are left out.
void clipFaces(const Convex& first, const Convex& second, const btVector3& normal, double reach,
               std::vector<ContactPoint>& out);

/// Keeps the deepest point, and up to three that span the most with it.
void reduceManifold(std::vector<ContactPoint>& points, const btVector3& normal);

} // namespace diorama

#pragma once

#include "engine/physics/geometry/convex.h"

namespace diorama {

/// How two shapes lie to each other.
struct Separation {
    enum class Feature : unsigned char { FaceOfSecond, FaceOfFirst, EdgeOrCorner };

    /// From the second shape towards the first.
    btVector3 normal;

    /// Negative if they overlap.
    double distance = 0;

    /// On the second shape.
    btVector3 point;

    /// What gave the normal.
    Feature feature = Feature::EdgeOrCorner;
};

Separation separationOf(const Convex& first, const Convex& second);

/// A quick test, which spares most triangles of a mesh the exact one.
bool mayBeWithin(double reach, const Convex& shape, const Convex& piece);

/// The room between two shapes along a unit vector from the second to the first. Their distance is no less.
inline double gapAlong(const btVector3& normal, const Convex& first, const Convex& second) {
    return -first.reach(-normal) - second.reach(normal);
}

} // namespace diorama

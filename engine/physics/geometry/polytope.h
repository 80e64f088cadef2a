#pragma once

#include "engine/physics/geometry/bullet.h"

#include <span>
#include <vector>

namespace diorama {

/// A point, a segment, a triangle or a convex polyhedron.
struct Polytope {
    struct Face {
        btVector3 normal;

        /// Anticlockwise, seen from outside.
        std::vector<int> corners;
    };

    static const Polytope& point();

    /// From -1 to 1 along Y.
    static const Polytope& segment();

    /// The origin, X and Y.
    static const Polytope& triangle();

    /// From -1 to 1 along each axis.
    static const Polytope& cube();

    /// The convex hull, simplified if it has many corners, and thickened if it is flat.
    static Polytope around(std::span<const glm::vec3> points);

    int furthestAlong(const btVector3& direction) const {
        double height = 0;
        return static_cast<int>(direction.maxDot(corners.data(), std::ssize(corners), height));
    }

    std::vector<btVector3> corners;
    std::vector<Face> faces;

    /// For each corner, the faces that meet there.
    std::vector<std::vector<int>> facesAt;

    btVector3 centroid = zeroVector();
    double volume = 0;

    /// The mean of the outer product of each point inside, measured from the centroid.
    btMatrix3x3 covariance{0, 0, 0, 0, 0, 0, 0, 0, 0};

    /// The middle and half the extents of the box around it.
    btVector3 middle = zeroVector();
    btVector3 half = zeroVector();
};

inline btMatrix3x3 outerProduct(const btVector3& vector) {
    return {vector * vector.x(), vector * vector.y(), vector * vector.z()};
}

} // namespace diorama

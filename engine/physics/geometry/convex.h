#pragma once

#include "engine/physics/geometry/polytope.h"
#include <array>

namespace diorama {

/// The side of a shape that looks some way. A sphere has one point for it and a capsule two, with no normal.
struct ConvexFace {
    btVector3 normal;
    std::vector<btVector3> points;
};

struct BoundingPlane {
    btVector3 normal;

    /// How far along the normal it lies.
    double height;
};

/// All points within `radius` of a stretched polytope: a sphere, a capsule, a box, a hull or a triangle.
struct Convex {
    static Convex sphere(const btVector3& centre, double radius);
    static Convex triangle(const btVector3& a, const btVector3& b, const btVector3& c);

    Convex movedBy(const btTransform& pose) const { return {polytope, pose * place, radius}; }
    Convex shiftedBy(const btVector3& offset) const {
        return {polytope, btTransform(place.getBasis(), place.getOrigin() + offset), radius};
    }

    btVector3 centroid() const { return place * polytope->centroid; }

    /// The polytope's furthest corner.
    btVector3 support(const btVector3& direction) const {
        return place * polytope->corners[polytope->furthestAlong(direction * place.getBasis())];
    }

    /// How far the whole shape reaches along a unit vector.
    double reach(const btVector3& direction) const { return support(direction).dot(direction) + radius; }

    /// Of the faces at the furthest corner, the one that looks most that way.
    ConvexFace face(const btVector3& direction) const;
    btVector3 faceNormal(const btVector3& direction) const;

    /// It may have room to spare.
    Volume bounds() const;

    bool isTriangle() const { return polytope->corners.size() == 3; }

    /// For a triangle: its two sides, and a plane through each edge. The normals point outwards.
    std::array<BoundingPlane, 5> trianglePlanes() const;

    /// The distance from the origin to the polytope's furthest corner.
    double lever() const;

    /// The radius of the largest sphere about the centroid that fits inside.
    double innerRadius() const;

    const Polytope* polytope = nullptr;

    /// It may scale, mirror and shear.
    btTransform place = btTransform::getIdentity();
    double radius = 0;
};

} // namespace diorama

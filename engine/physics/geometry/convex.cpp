#include "engine/physics/geometry/convex.h"

#include <algorithm>

namespace diorama {
namespace {

/// A normal times this is at right angles to its face after the basis has stretched that.
btMatrix3x3 normalMatrixOf(const btMatrix3x3& basis) {
    return basis.adjoint() * (basis.determinant() < 0 ? -1.0 : 1.0);
}

std::pair<const Polytope::Face*, btVector3> bestFace(const Convex& shape, const btVector3& direction) {
    const Polytope& polytope = *shape.polytope;
    std::pair<const Polytope::Face*, btVector3> best{nullptr, zeroVector()};
    if (polytope.faces.empty()) {
        return best;
    }

    const btMatrix3x3 normalMatrix = normalMatrixOf(shape.place.getBasis());
    for (const int index : polytope.facesAt[polytope.furthestAlong(direction * shape.place.getBasis())]) {
        const btVector3 normal = (polytope.faces[index].normal * normalMatrix).normalized();
        if (best.first == nullptr || normal.dot(direction) > best.second.dot(direction)) {
            best = {&polytope.faces[index], normal};
        }
    }
    return best;
}

} // namespace

Convex Convex::sphere(const btVector3& centre, double radius) {
    return {&Polytope::point(), btTransform(btMatrix3x3::getIdentity(), centre), radius};
}

Convex Convex::triangle(const btVector3& a, const btVector3& b, const btVector3& c) {
    return {&Polytope::triangle(),
            btTransform(btMatrix3x3(b - a, c - a, (b - a).cross(c - a)).transpose(), a)};
}

ConvexFace Convex::face(const btVector3& direction) const {
    const auto [found, normal] = bestFace(*this, direction);
    ConvexFace polygon{normal, {}};
    if (found != nullptr) {
        polygon.points.reserve(found->corners.size());
        for (const int corner : found->corners) {
            polygon.points.push_back(place * polytope->corners[corner]);
        }
    } else if (polytope == &Polytope::segment()) {
        polygon.points = {place * polytope->corners.front(), place * polytope->corners.back()};
    } else {
        polygon.points = {support(direction)};
    }
    return polygon;
}

btVector3 Convex::faceNormal(const btVector3& direction) const {
    return bestFace(*this, direction).second;
}

Volume Convex::bounds() const {
    return expanded(Volume::FromCE(place * polytope->middle, place.getBasis().absolute() * polytope->half),
                    radius);
}

std::array<BoundingPlane, 5> Convex::trianglePlanes() const {
    const btVector3& corner = place.getOrigin();
    const btVector3 one = place.getBasis().getColumn(0);
    const btVector3 other = place.getBasis().getColumn(1);
    const btVector3 up = one.cross(other);
    const auto plane = [](const btVector3& direction, const btVector3& through) {
        const btVector3 normal = direction.normalized();
        return BoundingPlane{normal, normal.dot(through)};
    };
    return {plane(up, corner), plane(-up, corner), plane(one.cross(up), corner),
            plane(up.cross(other), corner), plane((other - one).cross(up), corner + one)};
}

double Convex::lever() const {
    double squared = 0;
    for (const btVector3& corner : polytope->corners) {
        squared = std::max(squared, (place * corner).length2());
    }
    return std::sqrt(squared);
}

double Convex::innerRadius() const {
    const btMatrix3x3 normalMatrix = normalMatrixOf(place.getBasis());
    double nearest = polytope->faces.empty() ? 0 : BT_LARGE_FLOAT;
    for (const Polytope::Face& side : polytope->faces) {
        const btVector3 corner = place * polytope->corners[side.corners.front()];
        nearest = std::min(nearest, (corner - centroid()).dot((side.normal * normalMatrix).normalized()));
    }
    return nearest + radius;
}

} // namespace diorama

#include "engine/physics/geometry/mass.h"

#include <algorithm>

namespace diorama {
namespace {

/// A needle is given this much of its largest inertia about its length, or a touch would set it whirling.
constexpr double kLeastInertia = 1.0 / 400;

struct Lump {
    double volume;
    btVector3 centroid;
    btMatrix3x3 covariance;
};

Lump lumpOf(const Convex& shape) {
    const btMatrix3x3& basis = shape.place.getBasis();
    if (shape.radius == 0) {
        return {shape.polytope->volume * std::abs(basis.determinant()), shape.centroid(),
                basis * shape.polytope->covariance * basis.transpose()};
    }

    // A capsule is a cylinder between two halves of a ball, and a sphere has no cylinder.
    const double radius = shape.radius;
    const double half = (basis * shape.polytope->half).length();
    const double ball = 4 * SIMD_PI * radius * radius * radius / 3;
    const double cylinder = 2 * SIMD_PI * radius * radius * half;
    const double volume = ball + cylinder;

    const double across = radius * radius * (ball / 5 + cylinder / 4) / volume;
    const double along =
        (ball * (radius * radius / 5 + 0.75 * radius * half + half * half) + cylinder * half * half / 3) /
        volume;
    const btVector3 axis = half > 0 ? basis.getColumn(1).normalized() : zeroVector();
    return {volume, shape.centroid(),
            btMatrix3x3::getIdentity() * across + outerProduct(axis) * (along - across)};
}

} // namespace

MassDistribution massOf(std::span<const Convex> shapes) {
    double volume = 0;
    btVector3 centre = zeroVector();
    for (const Convex& shape : shapes) {
        const Lump lump = lumpOf(shape);
        volume += lump.volume;
        centre += lump.centroid * lump.volume;
    }
    centre /= volume;

    btMatrix3x3 covariance = outerProduct(zeroVector());
    for (const Convex& shape : shapes) {
        const Lump lump = lumpOf(shape);
        covariance += (lump.covariance + outerProduct(lump.centroid - centre)) * (lump.volume / volume);
    }

    btMatrix3x3 axes;
    covariance.diagonalize(axes, 1e-9, 30);
    const btVector3 spread(covariance[0][0], covariance[1][1], covariance[2][2]);
    btVector3 inertia(spread.y() + spread.z(), spread.x() + spread.z(), spread.x() + spread.y());
    inertia.setMax(btVector3(1, 1, 1) * inertia[inertia.maxAxis()] * kLeastInertia);
    return {btTransform(axes, centre), inertia};
}

} // namespace diorama

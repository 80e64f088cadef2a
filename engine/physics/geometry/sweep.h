#pragma once

#include "engine/physics/geometry/separation.h"

#include <optional>

namespace diorama {

/// Steady motion from some moment on.
struct Sweep {
    /// The shortest way from one pose to another.
    static Sweep between(const btTransform& from, const btTransform& to, double seconds);

    btTransform poseAt(double time) const;
    btVector3 velocityAt(const btVector3& point, double time) const;
    bool isStill() const { return velocity.isZero() && spin.isZero(); }

    btTransform pose;
    btVector3 velocity = zeroVector();

    /// In radians a second, about the pose's origin.
    btVector3 spin = zeroVector();
    double start = 0;
};

/// A shape, in the space of what moves it.
struct MovingShape {
    Convex at(double time) const { return shape.movedBy(sweep.poseAt(time)); }

    const Convex& shape;
    const Sweep& sweep;
};

struct Interval {
    double from = 0;
    double to = 0;
};

/// When the distance between two shapes first falls to within `tolerance` of `target`, which may be negative.
std::optional<double> timeOfImpact(const MovingShape& first, const MovingShape& second, Interval during,
                                   double target, double tolerance);

struct CastHit {
    /// The part of the way that is free.
    double fraction = 0;
    Separation separation;
};

/// A straight move.
struct Cast {
    std::optional<CastHit> against(const Convex& obstacle) const;

    Convex shape;
    btVector3 way;

    /// It stops this far from an obstacle.
    double skin = 0;

    /// It passes an obstacle that takes no more than this off the skin, such as the seam of a floor.
    double play = 0;

    /// Whether what it overlaps at the start can stop it.
    bool stopsInside = false;
};

} // namespace diorama

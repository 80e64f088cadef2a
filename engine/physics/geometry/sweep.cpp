#include "engine/physics/geometry/sweep.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr int kMostAdvances = 40;

/// A gap is sampled each time the shapes have turned by so many radians.
constexpr double kTurnPerSample = 0.2;
constexpr double kMostSamples = 64;

/// The last moment before a gap falls below zero. It is open at the start.
template <class Gap>
std::optional<double> whenClosed(const Gap& gapAt, Interval during, double turnRate, double tolerance) {
    const double seconds = during.to - during.from;
    const double samples = std::clamp(std::ceil(turnRate * seconds / kTurnPerSample), 1.0, kMostSamples);

    for (int sample = 1; sample <= samples; ++sample) {
        double closed = during.from + seconds * sample / samples;
        double below = gapAt(closed);
        if (below >= 0) {
            continue;
        }

        // The secant finds a straight move at once, and halving makes sure of the rest.
        double open = during.from + seconds * (sample - 1) / samples;
        double above = gapAt(open);
        for (int i = 0; i < kMostAdvances && above > tolerance; ++i) {
            const double time =
                std::lerp(open, closed, i % 2 == 0 ? (above - tolerance / 2) / (above - below) : 0.5);
            if (const double gap = gapAt(time); gap >= 0) {
                open = time;
                above = gap;
            } else {
                closed = time;
                below = gap;
            }
        }
        return open;
    }
    return std::nullopt;
}

/// Whether a cast gets within all the planes around a triangle at once. Most do not.
bool mayMeet(const Cast& cast, const Convex& triangle) {
    Interval within{0, 1};
    for (const BoundingPlane& plane : triangle.trianglePlanes()) {
        const double room = -cast.shape.reach(-plane.normal) - plane.height - cast.skin + cast.play;
        const double closing = -cast.way.dot(plane.normal);
        if (room > 0 && room > closing) {
            return false;
        }

        if (closing > 0) {
            within.from = std::max(within.from, room / closing);
        } else if (closing < 0) {
            within.to = std::min(within.to, room / closing);
        }
    }
    return within.from <= within.to;
}

} // namespace

Sweep Sweep::between(const btTransform& from, const btTransform& to, double seconds) {
    Sweep sweep{from, (to.getOrigin() - from.getOrigin()) / seconds};

    const btQuaternion turn = to.getRotation() * from.getRotation().inverse();
    const btVector3 axis = btVector3(turn.x(), turn.y(), turn.z()) * (turn.w() < 0 ? -1 : 1);
    if (axis.length() > 1e-12) {
        sweep.spin = axis.normalized() * 2 * std::atan2(axis.length(), std::abs(turn.w())) / seconds;
    }
    return sweep;
}

btTransform Sweep::poseAt(double time) const {
    btTransform moved(pose.getBasis(), pose.getOrigin() + velocity * (time - start));
    if (const double angle = spin.length() * (time - start); std::abs(angle) > 1e-14) {
        moved.setRotation((btQuaternion(spin, angle) * pose.getRotation()).normalized());
    }
    return moved;
}

btVector3 Sweep::velocityAt(const btVector3& point, double time) const {
    return velocity + spin.cross(point - pose.getOrigin() - velocity * (time - start));
}

std::optional<double> timeOfImpact(const MovingShape& first, const MovingShape& second, Interval during,
                                   double target, double tolerance) {
    const double turnRate = first.sweep.spin.length() + second.sweep.spin.length();

    // Nothing can happen until the shapes have closed the gap along the axis that parts them now.
    for (int advance = 0; advance < kMostAdvances; ++advance) {
        const Separation now = separationOf(first.at(during.from), second.at(during.from));
        if (now.distance <= target + tolerance) {
            break;
        }

        // The axis turns with the face that gave it.
        const Sweep& holder = now.feature == Separation::Feature::FaceOfFirst ? first.sweep : second.sweep;
        const bool turns = now.feature != Separation::Feature::EdgeOrCorner && !holder.spin.isZero();
        const btVector3 held = turns ? now.normal * holder.poseAt(during.from).getBasis() : now.normal;
        const auto gapAt = [&](double time) {
            const btVector3 axis = turns ? holder.poseAt(time).getBasis() * held : held;
            return gapAlong(axis, first.at(time), second.at(time)) - target;
        };

        const std::optional<double> closed = whenClosed(gapAt, during, turnRate, tolerance / 2);
        if (!closed) {
            return std::nullopt;
        }
        during.from = *closed;
    }
    return during.from;
}

std::optional<CastHit> Cast::against(const Convex& obstacle) const {
    constexpr double kTolerance = 1e-6;

    if (obstacle.isTriangle() && !mayMeet(*this, obstacle)) {
        return std::nullopt;
    }

    CastHit hit;
    for (int advance = 0; advance < kMostAdvances; ++advance) {
        hit.separation = separationOf(shape.shiftedBy(way * hit.fraction), obstacle);
        const double room = hit.separation.distance - skin;
        const double closing = -way.dot(hit.separation.normal);

        const bool startsInside = advance == 0 && hit.separation.distance < -kTolerance;
        if (closing < 1e-9 || room + play > closing * (1 - hit.fraction) || (startsInside && !stopsInside)) {
            return std::nullopt;
        }
        if (room <= kTolerance) {
            break;
        }
        hit.fraction += room / closing;
    }
    return hit;
}

} // namespace diorama

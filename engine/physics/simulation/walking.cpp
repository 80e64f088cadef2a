#include "engine/physics/simulation/walking.h"

#include "engine/physics/simulation/character_mover.h"

#include <algorithm>

namespace diorama {
namespace {

/// The most that it pushes with in one step, in newton-seconds.
constexpr double kPushImpulse = 8;

/// A script that sets the velocity in every frame is never braked, down to ten frames a second.
constexpr int kStepsBeforeBraking = 6;

/// The part of its braking that it has in the air.
constexpr double kAirBraking = 0.1;

btVector3 upBy(double height) {
    return {0, height, 0};
}

btVector3 levelled(const btVector3& vector) {
    return {vector.x(), 0, vector.z()};
}

double steepestOf(const CharacterState& state) {
    return btRadians(state.controller.slope);
}

/// Its own level velocity for this step.
btVector3 steer(CharacterState& state) {
    if (state.knockBack && state.stepsUntilBraking > 0) {
        --state.stepsUntilBraking;
    } else if (state.knockBack) {
        const btVector3 excess = *state.knockBack - state.walkVelocity;
        const double braking = state.controller.braking * kPhysicsStep * (state.ground ? 1 : kAirBraking);
        *state.knockBack -= excess * (braking / std::max(excess.length(), braking + 1e-9));
    }

    // It is over once the walking velocity is at least as fast that way.
    if (state.knockBack && (state.walkVelocity - *state.knockBack).dot(*state.knockBack) >= -1e-6) {
        state.knockBack.reset();
    }
    return state.knockBack.value_or(state.walkVelocity);
}

/// Whether it is held up, as between two slopes of which each is too steep.
bool isWedged(CharacterMover mover, const CharacterState& state) {
    constexpr double kProbe = 0.01;
    const double start = mover.feet();
    mover.slide(upBy(-kProbe), false);
    return start - mover.feet() < 0.9 * kProbe * std::pow(std::sin(steepestOf(state)), 2) + kProbe / 20;
}

/// Moves it sideways, and down by `drop`. With `lift`, it may end up to that much higher. Returns what it
/// stands on.
const BodyPart* stride(CharacterMover& mover, const CharacterState& state, const btVector3& sideways,
                       double lift, double drop) {
    const double start = mover.feet();
    mover.advance(upBy(lift));
    const double lifted = mover.feet() - start;
    mover.slide(sideways, true);

    // On the ground it keeps to the ground, down stairs and slopes.
    const double downhill = sideways.length() * std::min(std::tan(steepestOf(state)), 3.0);
    const double cling = state.ground ? std::max<double>(state.controller.step, downhill) + kSkin : 0;
    const btVector3 above = mover.moved();
    const double rose = mover.feet() - start;
    const double depth = (state.ground ? rose : 0) + drop + cling;

    if (const std::optional<PartHit> floor = mover.land(depth)) {
        // A round foot would roll over an edge that is higher than a stair may be.
        const bool isOnEdge = floor->separation.feature != Separation::Feature::FaceOfSecond;
        if (lift == 0 || floor->separation.point.y() <= start + lift + (isOnEdge ? 0 : downhill)) {
            return floor->part;
        }
    }

    mover.moveTo(above);
    if (const std::optional<PartHit> below = lift == 0 ? mover.advance(upBy(-depth)) : std::nullopt;
        below && isWedged(mover, state)) {
        return below->part;
    }

    mover.moveTo(above);
    mover.slide(upBy(-lifted - drop), false);
    return nullptr;
}

const BodyPart* walkAndFall(CharacterMover& mover, const CharacterState& state, const btVector3& sideways,
                            double drop) {
    CharacterMover climber = mover;
    const btVector3 start = mover.moved();
    const auto progressOf = [&](const CharacterMover& each) { return (each.moved() - start).dot(sideways); };
    const BodyPart* ground = stride(mover, state, sideways, 0, drop);

    // Only what is in the way makes it step up, or it would bump its head in every doorway.
    if (state.ground && progressOf(mover) < 0.999 * sideways.length2()) {
        const BodyPart* higher = stride(climber, state, sideways, state.controller.step, drop);
        if (higher != nullptr && progressOf(climber) > progressOf(mover) + 1e-9) {
            mover = climber;
            return higher;
        }
    }
    return ground;
}

/// Brings a loose body up to its own pace, as far as its strength goes.
void pushAside(Body& loose, const btVector3& normal, const btVector3& velocity, Dynamics& dynamics) {
    const btVector3 away = -levelled(normal);
    const double lag = (velocity - loose.velocity).dot(away);
    if (lag > 0 && !velocity.isZero()) {
        loose.velocity += away * std::min(lag, kPushImpulse / loose.mass);
        dynamics.wake(loose);
    }
}

void stopAt(btVector3& velocity, const btVector3& normal) {
    if (const btVector3 wall = levelled(normal); velocity.dot(wall) < 0) {
        velocity -= wall * velocity.dot(wall) / wall.length2();
    }
}

void react(CharacterState& state, const CharacterMover& mover, const btVector3& velocity,
           Dynamics& dynamics) {
    for (const PartHit& bump : mover.bumps()) {
        const btVector3& normal = bump.separation.normal;
        if (normal.y() < -0.5) {
            state.upwardSpeed = std::min(state.upwardSpeed, 0.0);
        } else if (bump.part->body->isDynamic() && !mover.isGentle(normal)) {
            pushAside(*bump.part->body, normal, velocity, dynamics);
        } else if (!mover.isGentle(normal) && state.knockBack) {
            stopAt(*state.knockBack, normal);
        }
    }
}

btVector3 solesOf(const Convex& shape) {
    return levelled(shape.centroid()) + upBy(-shape.reach(upBy(-1)));
}

} // namespace

btVector3 groundVelocity(const Body& character, const Space& space) {
    const BodyPart* own = space.find(character.entity);
    const BodyPart* ground = space.find(character.walking->ground);
    if (own == nullptr || ground == nullptr) {
        return zeroVector();
    }

    const Body& carrier = *ground->body;
    if (carrier.sweeps.empty()) {
        return carrier.isDynamic() ? carrier.velocity : zeroVector();
    }
    const btVector3 soles = solesOf(own->shape.convex()->movedBy(character.pose));
    return (carrier.poseAt(kPhysicsStep) * carrier.poseAt(0).invXform(soles) - soles) / kPhysicsStep;
}

void walk(Body& character, const Space& space, Dynamics& dynamics) {
    character.touches.clear();
    const BodyPart* own = space.find(character.entity);
    if (own == nullptr) {
        return;
    }

    CharacterState& state = *character.walking;
    if (state.ground) {
        state.groundVelocity = groundVelocity(character, space);
    }

    CharacterMover mover(space, *own);
    mover.ride(state.groundVelocity * kPhysicsStep);
    const btVector3 carried = mover.moved();
    if (!state.ground && carried.length() < state.groundVelocity.length() * kPhysicsStep) {
        state.groundVelocity = levelled(carried) / kPhysicsStep;
    }
    mover.escape();
    const btVector3 start = mover.moved();

    const btVector3 velocity = steer(state);
    const btVector3 sideways = velocity * kPhysicsStep;
    const double gain = dynamics.gravity().y() * state.controller.gravity * kPhysicsStep;
    const double climb = (state.upwardSpeed + gain / 2) * kPhysicsStep;
    state.upwardSpeed += gain;

    const BodyPart* ground = nullptr;
    if (climb > 0) {
        mover.slide(upBy(climb), false);
        mover.slide(sideways, true);
    } else {
        ground = walkAndFall(mover, state, sideways, -climb);
    }

    if (ground == nullptr) {
        state.upwardSpeed += state.groundVelocity.y();
        state.groundVelocity.setY(0);
    }
    react(state, mover, velocity, dynamics);

    // A stair is climbed at once, which is no speed to speak of.
    btVector3 walked = (mover.moved() - start) / kPhysicsStep;
    const double steepest = levelled(walked).length() * std::tan(steepestOf(state));
    if (ground != nullptr) {
        walked.setY(state.ground ? std::clamp(walked.y(), -steepest, steepest) : 0);
        state.upwardSpeed = 0;
    }
    character.velocity = walked + carried / kPhysicsStep;
    if (ground == nullptr && mover.bumps().empty()) {
        character.velocity.setY(state.upwardSpeed);
    }
    state.ground = ground != nullptr ? ground->entity : Entity();

    mover.forEachTouch([&](const BodyPart& other, const Separation& found) {
        character.touches.push_back(
            {own->collider, other.collider, false, fromBullet(found.point), fromBullet(found.normal)});
    });
    if (mover.moved().length() > 1e-9) {
        character.sweeps = {{character.pose, mover.moved() / kPhysicsStep}};
        character.pose.getOrigin() += mover.moved();
    }
}

void knockBack(Body& character, const btVector3& velocity) {
    CharacterState& state = *character.walking;
    if (!state.ground) {
        state.groundVelocity.setZero();
    }

    state.walkVelocity.setZero();
    state.knockBack = levelled(velocity - state.groundVelocity);
    state.stepsUntilBraking = kStepsBeforeBraking;
    state.upwardSpeed = velocity.y() - state.groundVelocity.y();
    character.velocity = velocity;
}

} // namespace diorama

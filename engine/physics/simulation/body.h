#pragma once

#include "engine/physics/components.h"
#include "engine/physics/geometry/collision_shape.h"
#include "engine/physics/simulation/kinematic_path.h"
#include "engine/physics/touch.h"

namespace diorama {

struct Body;

/// One shape of a body.
struct BodyPart {
    /// Where it is at a moment of the step.
    Volume boundsAt(double time) const;

    /// All that it passes through during the step.
    Volume sweptBounds() const;

    /// Whether the two notice each other at all.
    bool meets(const BodyPart& other) const;

    /// The entity that places it.
    Entity entity;

    /// The entity with the collider. It differs for a mesh below a group's mesh collider.
    Entity collider;
    Body* body = nullptr;

    /// In the body's space.
    CollisionShape shape;
    double lever = 0;
    double innerRadius = 0;

    bool isTrigger = false;
    bool takesPointer = true;
    std::string layer;
    std::vector<std::string> ignoredLayers;

    /// Its entity's matrix within the pose of the body's entity, as it was when the shape was made.
    glm::mat4 offset{1};

    /// If it has moved within the body since the last step, this takes it back to where it was.
    std::optional<btTransform> lag;

    btDbvtNode* leaf = nullptr;
};

/// What a character means to do, and what it stands on.
struct CharacterState {
    CharacterController controller;

    /// The level velocity that it is steered at.
    btVector3 walkVelocity = zeroVector();

    /// A level velocity that it was given. It replaces the walking velocity until braking has brought it
    /// there.
    std::optional<btVector3> knockBack;
    int stepsUntilBraking = 0;

    /// Its upward speed, relative to the ground while it has one.
    double upwardSpeed = 0;

    /// The velocity of the ground, which it keeps when it leaves that.
    btVector3 groundVelocity = zeroVector();

    /// The entity of the part that it stands on.
    Entity ground;
};

/// A push of the last step, from which the solver starts in the next.
struct CachedImpulse {
    Entity other;

    /// In the body's space.
    btVector3 point;
    btVector3 normal;
    double impulse = 0;
};

/// Shapes that move as one.
struct Body {
    enum class Kind : std::uint8_t {
        Static,

        /// Moved by something other than physics: a kinematic rigid body, or a collider that has been moved.
        Kinematic,
        Dynamic,
        Character
    };

    bool isDynamic() const { return kind == Kind::Dynamic; }
    bool isCharacter() const { return kind == Kind::Character; }
    static bool isMovedByPhysics(Kind kind) { return kind == Kind::Dynamic || kind == Kind::Character; }
    bool isMovedByPhysics() const { return isMovedByPhysics(kind); }

    /// Its motion at a moment of the step.
    Sweep sweepAt(double time) const;
    btTransform poseAt(double time) const { return sweeps.empty() ? pose : sweepAt(time).poseAt(time); }

    /// Where its entity was last put, which a kinematic body may not have reached yet.
    const btTransform& latestPose() const { return path ? path->goal() : pose; }

    /// At a point in the world.
    void applyImpulse(const btVector3& impulse, const btVector3& point);
    void applyAngularImpulse(const btVector3& impulse);

    Entity entity;
    Kind kind = Kind::Static;
    std::vector<BodyPart*> parts;

    /// For a dynamic body at its centre of mass, and otherwise at its entity's origin.
    btTransform pose = btTransform::getIdentity();

    /// Its entity's pose, in its space.
    btTransform origin = btTransform::getIdentity();

    /// Before the last step, to show a frame that falls between two.
    btTransform previous = btTransform::getIdentity();

    /// How it moves in this step. An impact starts a new sweep.
    std::vector<Sweep> sweeps;

    btVector3 velocity = zeroVector();
    btVector3 spin = zeroVector();

    /// The furthest that any of it lies from `pose`.
    double radius = 0;

    /// Those of two that touch are multiplied, so against a plain collider a body's own values hold.
    double friction = 1;
    double bounce = 1;

    /// The bodies that it is joined to, and passes through.
    std::vector<Entity> partners;

    /// What it touched in the last step in which it was awake.
    std::vector<Touch> touches;

    // For a dynamic body.
    double mass = 0;

    /// Zero if it stays upright.
    btVector3 inertia = zeroVector();
    double drag = 0;
    double gravityScale = 1;

    /// What gravity has added to its velocity for each second of its last sweep.
    btVector3 pull = zeroVector();

    /// The depth of its deepest contact.
    double penetration = 0;
    std::vector<CachedImpulse> impulses;
    btTransform restingPose = btTransform::getIdentity();
    int restingSteps = 0;
    btTransform lingeringPose = btTransform::getIdentity();
    int lingeringSteps = 0;

    /// Only while a kinematic body is on the move.
    std::unique_ptr<KinematicPath> path;

    /// Only for a character.
    std::unique_ptr<CharacterState> walking;
};

} // namespace diorama

#include "engine/physics/physics_functions.h"

#include "engine/physics/physics.h"
#include "engine/physics/query_functions.h"
#include "engine/physics/simulation/walking.h"
#include "engine/schema/describe_function.h"

namespace diorama {
namespace {

/// Faster than this, a body would soon leave the range of floats.
constexpr double kFastestBody = 10'000;

/// Null for one that is kinematic or destroyed. One that is switched off keeps its motion for later.
Body* ownBodyOf(const World& world, Entity entity, bool orCharacter) {
    const auto* rigidbody = world.get<Rigidbody>(entity);
    const bool hasPolicy =
        rigidbody != nullptr || (orCharacter && world.get<CharacterController>(entity) != nullptr);
    if (world.valid(entity) && !hasPolicy) {
        throw std::invalid_argument(fmt::format("'{}' has no body to move; add the policy 'rigidbody'{}",
                                                world.label(entity), orCharacter ? " or 'character'" : ""));
    }
    return hasPolicy && (rigidbody == nullptr || !rigidbody->kinematic)
               ? world.system<Physics>()->bodyOf(entity)
               : nullptr;
}

/// Null also for one that is switched off.
Body* movingBodyOf(const World& world, Entity entity, bool orCharacter) {
    Body* body = ownBodyOf(world, entity, orCharacter);
    return body != nullptr && body->isMovedByPhysics() && !body->parts.empty() ? body : nullptr;
}

Body* characterBodyOf(const World& world, Entity entity) {
    if (world.valid(entity) && world.get<CharacterController>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' cannot walk; add the policy 'character'", world.label(entity)));
    }
    return ownBodyOf(world, entity, true);
}

btVector3 limited(btVector3 velocity) {
    velocity.setMin({kFastestBody, kFastestBody, kFastestBody});
    velocity.setMax({-kFastestBody, -kFastestBody, -kFastestBody});
    return velocity;
}

void finishPush(const World& world, Body& body) {
    body.velocity = limited(body.velocity);
    body.spin = limited(body.spin);
    world.system<Physics>()->wake(body);
}

void push(World& world, Entity entity, const btVector3& impulse, std::optional<glm::vec3> point) {
    if (Body* body = movingBodyOf(world, entity, false)) {
        body->applyImpulse(impulse, point ? toBullet(*point) : body->pose.getOrigin());
        finishPush(world, *body);
    }
}

double forceSecondsIn(const World& world) {
    return world.system<Physics>() != nullptr ? world.system<Physics>()->forceSeconds() : 0;
}

void addImpulse(World& world, Entity entity, glm::vec3 impulse, std::optional<glm::vec3> point) {
    push(world, entity, toBullet(impulse), point);
}

void addForce(World& world, Entity entity, glm::vec3 force, std::optional<glm::vec3> point) {
    push(world, entity, toBullet(force) * forceSecondsIn(world), point);
}

void addTorque(World& world, Entity entity, glm::vec3 torque) {
    if (Body* body = movingBodyOf(world, entity, false)) {
        body->applyAngularImpulse(toBullet(torque) * forceSecondsIn(world));
        finishPush(world, *body);
    }
}

glm::vec3 velocityOf(const World& world, Entity entity) {
    const Body* body = movingBodyOf(world, entity, true);
    return body != nullptr ? fromBullet(body->velocity) : glm::vec3(0);
}

void setVelocity(World& world, Entity entity, glm::vec3 velocity) {
    if (Body* body = ownBodyOf(world, entity, true); body != nullptr && body->walking) {
        knockBack(*body, limited(toBullet(velocity)));
    } else if (body != nullptr) {
        body->velocity = toBullet(velocity);
        finishPush(world, *body);
    }
}

glm::vec3 spinOf(const World& world, Entity entity) {
    const Body* body = movingBodyOf(world, entity, false);
    return body != nullptr ? glm::degrees(fromBullet(body->spin)) : glm::vec3(0);
}

void setSpin(World& world, Entity entity, glm::vec3 spin) {
    if (Body* body = ownBodyOf(world, entity, false);
        body != nullptr && !world.get<Rigidbody>(entity)->upright) {
        body->spin = toBullet(glm::radians(spin));
        finishPush(world, *body);
    }
}

void setWorldGravity(World& world, glm::vec3 gravity) {
    if (auto* physics = world.system<Physics>()) {
        physics->setGravity(fromBullet(limited(toBullet(gravity))));
    }
}

} // namespace

void walkAt(World& world, Entity entity, glm::vec3 velocity) {
    if (const Body* body = characterBodyOf(world, entity)) {
        body->walking->walkVelocity = limited({velocity.x, 0, velocity.z});
    }
}

void jumpAt(World& world, Entity entity, double speed) {
    if (Body* body = characterBodyOf(world, entity)) {
        body->walking->upwardSpeed = std::clamp(speed, -kFastestBody, kFastestBody);
        body->velocity.setY(body->walking->upwardSpeed + body->walking->groundVelocity.y());
    }
}

bool isGrounded(const World& world, Entity entity) {
    const Body* body = characterBodyOf(world, entity);
    return body != nullptr && body->isCharacter() && !body->parts.empty() && body->walking->ground;
}

void addPhysicsFunctions(Schema& schema) {
    addQueryFunctions(schema);
    describeFunction(schema, "world:setGravity", {"gravity"}, "In metres a second squared.", setWorldGravity);

    describeFunction(schema, "entity:addForce", {"entity", "force", "point"},
                     "In newtons, for this frame or physics step; at its centre, or at a point in the world.",
                     addForce);
    describeFunction(schema, "entity:addImpulse", {"entity", "impulse", "point"},
                     "In newton-seconds, at once.", addImpulse);
    describeFunction(schema, "entity:addTorque", {"entity", "torque"},
                     "In newton-metres, for this frame or physics step.", addTorque);
    describeFunction(schema, "entity:velocity", {"entity"},
                     "In metres a second. A character's is how it really moved in the last step.",
                     velocityOf);
    describeFunction(schema, "entity:setVelocity", {"entity", "velocity"},
                     "In metres a second. For a character it is a knock-back, which braking ends.",
                     setVelocity);
    describeFunction(schema, "entity:angularVelocity", {"entity"},
                     "In degrees a second, about the world's axes.", spinOf);
    describeFunction(schema, "entity:setAngularVelocity", {"entity", "velocity"},
                     "In degrees a second, about the world's axes.", setSpin);

    describeFunction(schema, "entity:walk", {"entity", "velocity"},
                     "Steers a character at that X and Z velocity, until the next call.", walkAt);
    describeFunction(schema, "entity:jump", {"entity", "speed"},
                     "Sets a character's upward velocity, on the ground or in the air.", jumpAt);
    describeFunction(schema, "entity:isGrounded", {"entity"}, "Whether a character stands on something.",
                     isGrounded);
}

} // namespace diorama

#include "engine/physics/physics_functions.h"

#include "engine/physics/body.h"
#include "engine/physics/physics.h"
#include "engine/schema/describe_function.h"

namespace diorama {
namespace {

constexpr double kLongestRay = 10'000;

/// Faster than this, a body would soon leave the range of floats.
constexpr float kFastestBody = 10'000;

/// Null for one that is switched off, kinematic or destroyed, which nothing moves.
Body* movingBodyOf(const World& world, Entity entity, bool orCharacter) {
    const bool hasPolicy = world.get<Rigidbody>(entity) != nullptr ||
                           (orCharacter && world.get<CharacterController>(entity) != nullptr);
    if (world.valid(entity) && !hasPolicy) {
        throw std::invalid_argument(fmt::format("'{}' has no body to move; add the policy 'rigidbody'{}",
                                                world.label(entity), orCharacter ? " or 'character'" : ""));
    }

    Body* body = hasPolicy ? world.system<Physics>()->bodyOf(entity) : nullptr;
    return body != nullptr && body->isMovedByPhysics() ? body : nullptr;
}

Body* characterBodyOf(const World& world, Entity entity) {
    if (world.valid(entity) && world.get<CharacterController>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' cannot walk; add the policy 'character'", world.label(entity)));
    }
    return movingBodyOf(world, entity, true);
}

glm::vec3 limited(const glm::vec3& velocity) {
    return glm::clamp(velocity, -kFastestBody, kFastestBody);
}

template <class Act>
void disturb(World& world, Entity entity, Act act) {
    if (Body* body = movingBodyOf(world, entity, false)) {
        btRigidBody& object = *body->object;
        object.activate();
        act(object);
        object.setLinearVelocity(toBullet(limited(fromBullet(object.getLinearVelocity()))));
        object.setAngularVelocity(toBullet(limited(fromBullet(object.getAngularVelocity()))));
    }
}

void addImpulse(World& world, Entity entity, glm::vec3 impulse, std::optional<glm::vec3> point) {
    disturb(world, entity, [&](btRigidBody& object) {
        object.applyImpulse(toBullet(impulse),
                            point ? toBullet(*point) - object.getCenterOfMassPosition() : btVector3(0, 0, 0));
    });
}

float forceSecondsIn(const World& world) {
    return world.system<Physics>() != nullptr ? static_cast<float>(world.system<Physics>()->forceSeconds())
                                              : 0;
}

void addForce(World& world, Entity entity, glm::vec3 force, std::optional<glm::vec3> point) {
    addImpulse(world, entity, force * forceSecondsIn(world), point);
}

void addTorque(World& world, Entity entity, glm::vec3 torque) {
    disturb(world, entity, [&](btRigidBody& object) {
        object.applyTorqueImpulse(toBullet(torque * forceSecondsIn(world)));
    });
}

glm::vec3 velocityOf(const World& world, Entity entity) {
    const Body* body = movingBodyOf(world, entity, true);
    if (body == nullptr) {
        return glm::vec3(0);
    }
    return body->kind == Body::Kind::Character ? body->velocity
                                               : fromBullet(body->object->getLinearVelocity());
}

void setVelocity(World& world, Entity entity, glm::vec3 velocity) {
    if (Body* body = movingBodyOf(world, entity, true);
        body != nullptr && body->kind == Body::Kind::Character) {
        body->velocity = limited(velocity);
    } else if (body != nullptr) {
        disturb(world, entity, [&](btRigidBody& object) { object.setLinearVelocity(toBullet(velocity)); });
    }
}

glm::vec3 spinOf(const World& world, Entity entity) {
    const Body* body = movingBodyOf(world, entity, false);
    return body != nullptr ? glm::degrees(fromBullet(body->object->getAngularVelocity())) : glm::vec3(0);
}

void setSpin(World& world, Entity entity, glm::vec3 spin) {
    disturb(world, entity, [&](btRigidBody& object) {
        object.setAngularVelocity(toBullet(glm::radians(spin)) * object.getAngularFactor());
    });
}

void walkAt(World& world, Entity entity, glm::vec3 velocity) {
    if (Body* body = characterBodyOf(world, entity)) {
        body->velocity = limited({velocity.x, body->velocity.y, velocity.z});
    }
}

void jumpAt(World& world, Entity entity, double speed) {
    if (Body* body = characterBodyOf(world, entity)) {
        body->velocity.y = limited(glm::vec3(static_cast<float>(speed))).y;
    }
}

bool isGrounded(const World& world, Entity entity) {
    const Body* body = characterBodyOf(world, entity);
    return body != nullptr && body->isGrounded;
}

std::optional<std::tuple<Entity, glm::vec3, glm::vec3, double>>
castRay(const World& world, glm::vec3 origin, glm::vec3 direction, std::optional<double> reach,
        const std::optional<std::string>& layers) {
    if (!(glm::length(direction) > 0) || reach.value_or(0) < 0) {
        throw std::invalid_argument("a ray needs a direction, and a reach that is not negative");
    }

    auto* physics = world.system<Physics>();
    const auto hit = physics != nullptr && reach != 0.0
                         ? physics->raycast({origin, glm::normalize(direction)},
                                            static_cast<float>(std::min(reach.value_or(1000), kLongestRay)),
                                            layers.value_or(""))
                         : std::nullopt;
    return hit ? std::optional(std::tuple(hit->entity, hit->point, hit->normal, double{hit->distance}))
               : std::nullopt;
}

void setWorldGravity(World& world, glm::vec3 gravity) {
    if (auto* physics = world.system<Physics>()) {
        physics->setGravity(limited(gravity));
    }
}

} // namespace

void addPhysicsFunctions(Schema& schema) {
    describeFunction(schema, "world:raycast", {"origin", "direction", "reach", "layers"},
                     "The nearest solid collider, then the point, the normal and the distance; or nil.",
                     castRay);
    describeFunction(schema, "world:setGravity", {"gravity"}, "In metres a second squared.", setWorldGravity);

    describeFunction(schema, "entity:addForce", {"entity", "force", "point"},
                     "In newtons, for this frame or physics step; at its centre, or at a point in the world.",
                     addForce);
    describeFunction(schema, "entity:addImpulse", {"entity", "impulse", "point"},
                     "In newton-seconds, at once.", addImpulse);
    describeFunction(schema, "entity:addTorque", {"entity", "torque"},
                     "In newton-metres, for this frame or physics step.", addTorque);
    describeFunction(schema, "entity:velocity", {"entity"}, "In metres a second.", velocityOf);
    describeFunction(schema, "entity:setVelocity", {"entity", "velocity"}, "In metres a second.",
                     setVelocity);
    describeFunction(schema, "entity:angularVelocity", {"entity"},
                     "In degrees a second, about the world's axes.", spinOf);
    describeFunction(schema, "entity:setAngularVelocity", {"entity", "velocity"},
                     "In degrees a second, about the world's axes.", setSpin);

    describeFunction(schema, "entity:walk", {"entity", "velocity"},
                     "Sets a character's X and Z velocity, until the next call.", walkAt);
    describeFunction(schema, "entity:jump", {"entity", "speed"}, "Sets a character's upward velocity.",
                     jumpAt);
    describeFunction(schema, "entity:isGrounded", {"entity"}, "Whether a character stands on something.",
                     isGrounded);
}

} // namespace diorama

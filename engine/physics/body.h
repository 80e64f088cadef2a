#pragma once

#include "engine/physics/bullet.h"
#include "engine/physics/components.h"
#include "engine/schema/entity.h"

namespace diorama {

/// One live collider, as Bullet has it.
struct Body {
    enum class Kind : std::uint8_t {
        Static,

        /// Moved by something other than physics: a kinematic rigid body, or a collider that has been moved.
        Kinematic,
        Dynamic,
        Character
    };

    Entity entity;
    Kind kind = Kind::Static;
    bool isTrigger = false;
    bool takesPointer = true;
    std::string layer;
    std::vector<std::string> ignoredLayers;

    /// Null until it is built, or while its init transforms have failed.
    std::shared_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> object;

    /// What the shape was made for.
    glm::vec3 scale{1};
    glm::vec3 center{0};
    glm::vec3 half{0};
    float gravity = 1;

    /// Before the last step, to show a frame that falls between two.
    btTransform previous = btTransform::getIdentity();

    /// Its world matrix as physics last saw it. Any other is someone else's doing.
    glm::mat4 known{1};
    bool isResting = false;

    bool hasMoved = false;
    bool needsBuilding = true;
    bool isQueued = false;

    // For a character.
    CharacterController controller;
    glm::vec3 velocity{0};
    bool isGrounded = false;

    bool isMovedByPhysics() const { return kind == Kind::Dynamic || kind == Kind::Character; }

    static const Body& of(const btCollisionObject& object) {
        return *static_cast<const Body*>(object.getUserPointer());
    }
};

} // namespace diorama

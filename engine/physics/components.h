#pragma once

#include "engine/schema/field.h"
#include "engine/spatial/loaded_model.h"

#include <string>

namespace diorama {

// Authored. physics_feature.cpp describes each field.

enum class ShapeType : std::uint8_t { Box, Sphere, Capsule, Hull, Mesh };

struct Collider {
    ShapeType shape = ShapeType::Box;
    std::optional<glm::vec3> size;
    std::optional<glm::vec3> center;
    bool trigger = false;
    std::string layer = "default";
    std::string ignores;
    bool pointer = true;
};

struct Rigidbody {
    float mass = 1;
    bool kinematic = false;
    float friction = 0.6f;
    float bounce = 0;
    float drag = 0;
    float gravity = 1;
    bool upright = false;
};

struct CharacterController {
    float step = 0.35f;
    float slope = 50;
    float gravity = 1;
    float braking = 20;
};

enum class JointType : std::uint8_t { Fixed, Hinge, Slider, Ball, Spring };

struct Joint {
    JointType type = JointType::Hinge;
    EntityRef other;
    glm::vec3 anchor{0};
    glm::vec3 axis{0, 1, 0};

    std::optional<float> min;
    std::optional<float> max;
    std::optional<float> swing;
    std::optional<float> motor;
    float force = 1000;
    std::optional<float> stiffness;
    float damping = 1;

    std::optional<float> strength;
    bool collide = false;
};

// Derived.

/// A collider with all that was left to its mesh filled in, in the entity's own space.
struct Shape {
    ShapeType type = ShapeType::Box;
    glm::vec3 size{1};
    glm::vec3 center{0};

    /// For a hull or a mesh.
    std::shared_ptr<const Model> model;

    /// Its entity has no mesh, so `shapeOf` must fit it to the meshes below.
    bool fitsGroup = false;

    /// For a mesh, in place of `model`.
    std::shared_ptr<const LargeModel> large;
};

/// A shape that another feature derives. It is what the entity's collider fits, and without a collider it is
/// solid as it is.
struct SolidMesh {
    std::shared_ptr<const Model> model;
    bool isSolid = false;

    /// In place of `model`. No collider can be fitted to it.
    std::shared_ptr<const LargeModel> large;

    /// It is itself placed by what is solid, so nothing else is placed on it.
    bool followsTheGround = false;
};

/// Says that a rigid body and its shape go together.
struct ValidBody {};

/// A shape where its entity is in the world, with the scale applied.
struct PlacedShape {
    PlacedShape(const Shape& shape, const glm::mat4& matrix);

    /// At its centre, without scale.
    glm::mat4 pose;

    /// Negative along an axis that is mirrored.
    glm::vec3 scale;

    /// Half its extents. A sphere's are all equal, and so are a capsule's X and Z.
    glm::vec3 half;
};

} // namespace diorama

#pragma once

#include "assets/model.h"
#include "engine/schema/color.h"

#include <optional>

namespace diorama {

// Authored. render_feature.cpp describes each field.

struct Mesh {
    std::string source = "builtin:box";
};

struct Material {
    std::optional<Color> color;
    std::optional<std::string> texture;
    std::optional<float> metallic;
    std::optional<float> roughness;
    std::optional<bool> unlit;
};

struct Camera {
    float fov = 60;
    float nearPlane = 0.1f;
    float farPlane = 1000;
    int priority = 0;
    std::optional<Color> background;
    glm::vec4 viewport{0, 0, 1, 1};
};

enum class LightType : std::uint8_t { Directional, Point, Spot };

struct Light {
    LightType type = LightType::Directional;
    Color color;
    float intensity = 1;
    float range = 20;
    float angle = 60;
    bool shadows = false;
};

// Derived.

struct LoadedModel {
    std::shared_ptr<const Model> model;
};

/// In the entity's own space.
struct Bounds {
    Aabb box;
};

/// What a material lays over a model's own finish. The colour is linear.
struct Surface {
    std::optional<glm::vec4> color;
    std::shared_ptr<const Image> texture;
    std::optional<float> metallic;
    std::optional<float> roughness;
    std::optional<bool> unlit;
};

/// A camera whose settings are known to make a picture.
struct Lens {
    Camera settings;

    glm::mat4 projection(float aspect) const;
};

/// A light in the terms of the shader.
struct Emitter {
    LightType type = LightType::Directional;
    /// Linear.
    glm::vec3 radiance{1};
    float range = 0;
    /// The cosines of the angles from the axis at which a spot is still full, and is gone.
    float fullCone = -1;
    float edgeCone = -2;
    bool shadows = false;
};

} // namespace diorama

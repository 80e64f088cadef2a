#pragma once

#include "assets/model.h"
#include "assets/sky.h"
#include "engine/schema/color.h"
#include "engine/schema/value.h"
#include "engine/spatial/loaded_model.h"

#include <optional>

namespace diorama {

// Authored. render_feature.cpp describes each field.

struct Mesh {
    std::string source = "builtin:box";
    std::optional<std::string> node;
    bool lights = true;
    std::optional<std::string> variant;
    std::vector<std::string> hidden;
};

struct MaterialSlot {
    std::string name;
    std::string source;
};

/// The fields of a material that few entities set.
struct MaterialDetails {
    std::optional<std::string> source;
    std::optional<float> tiling;
    std::optional<std::string> metallicRoughnessMap;
    std::optional<std::string> normalMap;
    std::optional<float> normalScale;
    std::optional<std::string> occlusionMap;
    std::optional<Color> emission;
    std::optional<float> emissionStrength;
    std::optional<std::string> emissionMap;
    std::optional<AlphaMode> alpha;
    std::optional<float> cutoff;
    std::optional<bool> doubleSided;
    std::optional<float> transmission;
    std::optional<float> thickness;
    std::optional<float> ior;
    std::optional<float> specular;
    std::optional<float> clearcoat;
    std::optional<float> clearcoatRoughness;
    std::optional<Color> sheen;
    std::optional<float> sheenRoughness;
    std::optional<float> iridescence;
    std::optional<float> anisotropy;
    std::optional<std::string> shader;
    Value parameters;
    std::vector<MaterialSlot> slots;
};

struct Material {
    std::optional<Color> color;
    std::optional<std::string> texture;
    std::optional<float> metallic;
    std::optional<float> roughness;
    std::optional<bool> unlit;

    /// Null while none of them is set, which keeps a huge scene small.
    std::shared_ptr<const MaterialDetails> details;
};

enum class Projection : std::uint8_t { Perspective, Orthographic };

struct Camera {
    Projection projection = Projection::Perspective;
    float fov = 60;
    float size = 10;
    float nearPlane = 0.1f;
    float farPlane = 1000;
    int priority = 0;
    std::optional<Color> background;
    glm::vec4 viewport{0, 0, 1, 1};
    float renderScale = 1;
    bool antialias = true;
};

struct Light {
    LightType type = LightType::Directional;
    Color color;
    float intensity = 1;
    float range = 20;
    float angle = 60;
    float softness = 0.25f;
    bool shadows = false;
    float shadowDistance = 80;
};

struct Environment {
    std::optional<std::string> sky;
    float rotation = 0;
    Color zenith{{0.4f, 0.56f, 0.79f, 1}};
    Color horizon{{0.78f, 0.82f, 0.87f, 1}};
    Color ground{{0.3f, 0.305f, 0.32f, 1}};
    float intensity = 1;
    float ambient = 1;
    float exposure = 0;
    float fog = 0;
    std::optional<Color> fogColor;
    float occlusion = 0;
    float occlusionRadius = 0.6f;
    float bloom = 0;
    float contrast = 1;
    float saturation = 1;
    float temperature = 0;
    Color tint;
    float vignette = 0;
};

// Derived.

/// In the entity's own space.
struct Bounds {
    Aabb box;
};

class MaterialLayers;

/// What a material lays over a model's own. The colour is linear.
struct Surface {
    /// The two as one.
    std::shared_ptr<const PbrMaterial> over(const std::shared_ptr<const PbrMaterial>& own) const;
    /// What takes the place of a model's own, before the members below are laid over it.
    const std::shared_ptr<const PbrMaterial>& baseFor(const std::shared_ptr<const PbrMaterial>& own) const;

    /// Whether it is blended by its alpha, once it is laid over that.
    bool letsThrough(const PbrMaterial& base) const;

    std::optional<glm::vec4> color;
    std::shared_ptr<const Image> texture;
    std::optional<float> metallic;
    std::optional<float> roughness;
    std::optional<bool> unlit;

    /// Null unless the material has details.
    std::shared_ptr<const MaterialLayers> layers;
};

/// A camera whose settings are known to make a picture.
struct Lens {
    Camera settings;

    glm::mat4 projection(float aspect) const;
};

/// A light in the terms of the shader.
struct LightSource {
    LightType type = LightType::Directional;
    /// Linear.
    glm::vec3 radiance{1};
    float range = 0;
    /// The cosines of the angles from the axis at which a spot is still full, and is gone.
    float fullCone = -1;
    float edgeCone = -2;
    bool shadows = false;
    float shadowDistance = 0;

    /// Nothing that is nearer to a lamp casts a shadow.
    float nearPlane() const { return std::min(0.1f, range / 50); }
};

LightSource lightSourceOf(const Light& light);
Light lightOf(const ModelLight& light);

/// What is done to the picture before it is tone mapped.
struct PostEffects {
    float bloom = 0;
    float contrast = 1;
    float saturation = 1;
    glm::vec3 filter{1};
    float vignette = 0;

    bool operator==(const PostEffects&) const = default;
};

/// An environment in the terms of the shader. Colours are linear, with the intensity in them.
struct Atmosphere {
    /// Null for the gradient.
    std::shared_ptr<const Sky> sky;
    float skyIntensity = 1;

    /// From the world's directions to the sky's.
    glm::mat3 toSky{1};

    glm::vec3 zenith{0};
    glm::vec3 horizon{0};
    glm::vec3 ground{0};
    Irradiance irradiance{};

    /// A factor.
    float exposure = 1;

    /// With its density as the fourth number.
    glm::vec4 fog{0};
    bool isFogSkyLit = true;

    /// Scales the light of the sky, but not its picture.
    float ambient = 1;
    float occlusion = 0;
    float occlusionRadius = 0;
    PostEffects effects;

    /// The light that falls in from a direction, without `ambient`.
    glm::vec3 lightFrom(const glm::vec3& way) const;

    /// The same over all directions.
    glm::vec3 meanLight() const { return irradiance[0] + irradiance[7] / 3.0f; }
};

Atmosphere atmosphereOf(const Environment& environment, std::shared_ptr<const Sky> sky = {});

} // namespace diorama

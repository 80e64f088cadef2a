#include "engine/render/components.h"

#include "engine/render/material_layers.h"
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

/// As sky.glsl has it.
glm::vec3 gradientAt(const Atmosphere& atmosphere, float height) {
    const float away = 1 - std::abs(height);
    return height >= 0 ? glm::mix(atmosphere.zenith, atmosphere.horizon, std::pow(away, 4.0f))
                       : glm::mix(atmosphere.ground, atmosphere.horizon, std::pow(away, 24.0f));
}

/// Under a bare gradient all shade would be deep blue, so some of its light counts as bounced off the scene.
glm::vec3 gradientLight(const Atmosphere& atmosphere, const glm::vec3& way) {
    constexpr float kBounced = 0.45f;
    const glm::vec3 light = gradientAt(atmosphere, way.y);
    const glm::vec3 mean = (light + gradientAt(atmosphere, -way.y)) / 2.0f;
    return glm::mix(light, glm::vec3(glm::dot(mean, {0.25f, 0.65f, 0.1f})), kBounced);
}

PostEffects effectsOf(const Environment& environment) {
    const glm::vec3 warmth = glm::exp2(glm::vec3(0.5f, -0.1f, -0.7f) * environment.temperature);
    return {environment.bloom, environment.contrast, environment.saturation,
            glm::vec3(environment.tint.linear()) * warmth, environment.vignette};
}

} // namespace

const std::shared_ptr<const PbrMaterial>&
Surface::baseFor(const std::shared_ptr<const PbrMaterial>& own) const {
    return layers ? layers->resolve(own) : own;
}

bool Surface::letsThrough(const PbrMaterial& base) const {
    return base.alphaMode == AlphaMode::Blend || (color && color->a < 1) ||
           (texture && texture->hasAlpha && base.alphaMode == AlphaMode::Opaque);
}

std::shared_ptr<const PbrMaterial> Surface::over(const std::shared_ptr<const PbrMaterial>& own) const {
    if (!color && !texture && !metallic && !roughness && !unlit) {
        return baseFor(own);
    }

    PbrMaterial material = *baseFor(own);
    material.color = color.value_or(material.color);
    material.metallic = metallic.value_or(material.metallic);
    material.roughness = roughness.value_or(material.roughness);
    material.unlit = unlit.value_or(material.unlit);
    if (texture) {
        material.maps[kColorMap] = {texture};
    }
    if (letsThrough(material) && material.alphaMode == AlphaMode::Opaque) {
        material.alphaMode = AlphaMode::Blend;
    }
    return std::make_shared<const PbrMaterial>(std::move(material));
}

glm::mat4 Lens::projection(float aspect) const {
    if (settings.projection == Projection::Orthographic) {
        const glm::vec2 half = glm::vec2(aspect, 1) * settings.size / 2.0f;
        return glm::ortho(-half.x, half.x, -half.y, half.y, settings.nearPlane, settings.farPlane);
    }
    return glm::perspective(glm::radians(settings.fov), aspect, settings.nearPlane, settings.farPlane);
}

LightSource lightSourceOf(const Light& light) {
    LightSource lightSource{.type = light.type,
                            .radiance = glm::vec3(light.color.linear()) * light.intensity,
                            .range = light.range,
                            .shadows = light.shadows,
                            .shadowDistance = light.shadowDistance};

    if (light.type == LightType::Spot) {
        const float halfAngle = glm::radians(light.angle) / 2;
        lightSource.edgeCone = std::cos(halfAngle);
        lightSource.fullCone =
            std::max(std::cos(halfAngle * (1 - light.softness)), lightSource.edgeCone + 1e-5f);
    }
    return lightSource;
}

Light lightOf(const ModelLight& light) {
    return {light.type,    Color::fromLinear(light.color), light.intensity, light.range, light.angle,
            light.softness};
}

glm::vec3 Atmosphere::lightFrom(const glm::vec3& way) const {
    // A little blurred, so that a ray finds a small, bright sun.
    return sky ? sky->reflections[2].at(toSky * way) * skyIntensity : gradientLight(*this, way);
}

Atmosphere atmosphereOf(const Environment& environment, std::shared_ptr<const Sky> sky) {
    const auto lit = [&](const Color& color) { return glm::vec3(color.linear()) * environment.intensity; };
    Atmosphere atmosphere{.sky = std::move(sky),
                          .skyIntensity = environment.intensity,
                          .toSky = glm::rotate(glm::mat4(1), glm::radians(-environment.rotation), {0, 1, 0}),
                          .zenith = lit(environment.zenith),
                          .horizon = lit(environment.horizon),
                          .ground = lit(environment.ground),
                          .exposure = std::exp2(environment.exposure),
                          .ambient = environment.ambient,
                          .occlusion = environment.occlusion,
                          .occlusionRadius = environment.occlusionRadius,
                          .effects = effectsOf(environment)};

    atmosphere.irradiance =
        atmosphere.sky ? atmosphere.sky->irradiance
                       : irradianceOf([&](const glm::vec3& way) { return gradientLight(atmosphere, way); });
    for (glm::vec4& factor : atmosphere.irradiance) {
        factor *= atmosphere.sky ? environment.intensity : 1;
    }

    const glm::vec3 usualFog = atmosphere.sky ? glm::vec3(atmosphere.irradiance[0]) : atmosphere.horizon;
    atmosphere.fog = {environment.fogColor ? glm::vec3(environment.fogColor->linear()) : usualFog,
                      environment.fog};
    atmosphere.isFogSkyLit = !environment.fogColor;
    return atmosphere;
}

} // namespace diorama

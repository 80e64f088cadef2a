#include "assets/convert/lights_and_cameras.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

namespace diorama::convert {
namespace {

/// Assimp has no type for an FBX area light.
bool isAreaLight(const aiLight& light) {
    return light.mType == aiLightSource_UNDEFINED || light.mType == aiLightSource_AREA;
}

/// Blender gives a sun's watts to the square metre, and all the watts of a lamp.
float intensityPerWatt(const aiLight& light) {
    constexpr auto kPi = glm::pi<float>();
    if (light.mType == aiLightSource_DIRECTIONAL) {
        return 1 / kPi;
    }
    return 1 / (kPi * kPi * (isAreaLight(light) ? 1.0f : 4.0f));
}

void setCone(const aiLight& light, const Source& source, ModelLight& out) {
    if (source.is(".dae")) {
        // Assimp takes Collada's whole cone for the inner one, and adds the angle at which the falloff's
        // exponent leaves a tenth. Blender writes its blend as that exponent.
        const float fading = std::max(light.mAngleOuterCone - light.mAngleInnerCone, 0.01f);
        out.angle = glm::degrees(light.mAngleInnerCone);

        // Small exponents all come out as a right angle, and count as Blender's default.
        out.softness = fading < 1.57f ? std::log(0.1f) / std::log(std::cos(fading)) : 0.15f;
    } else {
        out.angle = glm::degrees(light.mAngleOuterCone);
        out.softness = 1 - light.mAngleInnerCone / std::max(light.mAngleOuterCone, 0.01f);
    }
    out.angle = std::clamp(out.angle, 1.0f, 179.0f);
    out.softness = std::clamp(out.softness, 0.0f, 1.0f);
}

} // namespace

ModelLight convertLight(const aiLight& light, const Source& source) {
    const glm::vec3 color = toGlm(light.mColorDiffuse);
    const float peak = std::max({color.r, color.g, color.b, 1e-6f});
    ModelLight out{.color = color / peak,
                   .intensity = peak * (source.isFromBlender ? intensityPerWatt(light) : 1)};

    if (light.mType == aiLightSource_DIRECTIONAL) {
        out.type = LightType::Directional;
    } else if (light.mType == aiLightSource_SPOT) {
        out.type = LightType::Spot;
        setCone(light, source, out);
    } else if (isAreaLight(light)) {
        out.type = LightType::Spot;
        out.angle = 179;
    }
    return out;
}

ModelCamera convertCamera(const aiCamera& camera, float metresPerUnit) {
    const float aspect = camera.mAspect > 0 ? camera.mAspect : 1;
    const float height = 2 * std::atan(std::tan(camera.mHorizontalFOV / 2) / aspect);
    const float nearPlane = std::max(camera.mClipPlaneNear * metresPerUnit, 0.001f);

    return {.fov = std::clamp(glm::degrees(height), 0.1f, 179.0f),
            .nearPlane = nearPlane,
            .farPlane = std::max(camera.mClipPlaneFar * metresPerUnit, 2 * nearPlane)};
}

} // namespace diorama::convert

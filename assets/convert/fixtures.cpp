#include "assets/convert/fixtures.h"

#include "assets/gltf/container.h"
#include "assets/json_strings.h"

#include <assimp/scene.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <span>

namespace diorama {
namespace {

using Json = nlohmann::json;

/// Hangs a node below the one of that name, facing as glTF's lights and cameras must: along -Z.
void hang(Json& gltf, Json fixture, const aiString& name, const aiVector3D& facing, const aiVector3D& up) {
    const glm::vec3 forward(facing.x, facing.y, facing.z);
    const glm::vec3 upward(up.x, up.y, up.z);
    if (glm::length(glm::cross(forward, upward)) > 0) {
        const glm::quat turn = glm::quatLookAt(glm::normalize(forward), upward);
        fixture["rotation"] = {turn.x, turn.y, turn.z, turn.w};
    }

    Json& nodes = gltf["nodes"];
    const auto parent = std::find_if(
        nodes.begin(), nodes.end(), [&](const Json& node) { return node.value("name", "") == name.C_Str(); });
    if (parent != nodes.end()) {
        (*parent)["children"].push_back(nodes.size());
        nodes.push_back(std::move(fixture));
    }
}

void addLight(Json& gltf, const aiLight& light) {
    const aiColor3D& color = light.mColorDiffuse;
    const float peak = std::max({color.r, color.g, color.b, 1e-6f});
    const char* localType = light.mType == aiLightSource_SPOT ? "spot" : "point";
    const float outer = std::clamp(light.mAngleOuterCone / 2, 0.01f, glm::half_pi<float>());

    Json& lights = gltf["extensions"]["KHR_lights_punctual"]["lights"];
    lights.push_back({{"type", light.mType == aiLightSource_DIRECTIONAL ? "directional" : localType},
                      {"color", {color.r / peak, color.g / peak, color.b / peak}},
                      {"intensity", peak * glm::pi<float>()}});
    if (light.mType == aiLightSource_SPOT) {
        lights.back()["spot"] = {
            {"innerConeAngle", std::clamp(light.mAngleInnerCone / 2, 0.0f, outer * 0.99f)},
            {"outerConeAngle", outer}};
    }

    const aiVector3D up = std::abs(light.mDirection.y) > 0.9f ? aiVector3D(0, 0, -1) : aiVector3D(0, 1, 0);
    hang(gltf, {{"name", "Light"}, {"extensions", {{"KHR_lights_punctual", {{"light", lights.size() - 1}}}}}},
         light.mName, light.mDirection, up);
}

void addCamera(Json& gltf, const aiCamera& camera) {
    const float aspect = camera.mAspect > 0 ? camera.mAspect : 1;
    const float height = 2 * std::atan(std::tan(camera.mHorizontalFOV / 2) / aspect);

    gltf["cameras"].push_back(
        {{"type", "perspective"},
         {"perspective",
          {{"yfov", height}, {"znear", camera.mClipPlaneNear}, {"zfar", camera.mClipPlaneFar}}}});
    hang(gltf, {{"name", "Camera"}, {"camera", gltf["cameras"].size() - 1}}, camera.mName, camera.mLookAt,
         camera.mUp);
}

} // namespace

std::string withFixtures(const std::string& glb, const aiScene& scene) {
    // Writing each string anew mends names that are not UTF-8, which Assimp passes through.
    Json gltf = Json::parse(
        withStringsRewritten(gltf::jsonOf(glb), [](const JsonString& string) { return string.text; }),
        nullptr, false);
    if (!gltf.is_object()) {
        return glb;
    }

    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        if (light->mType != aiLightSource_AMBIENT) {
            addLight(gltf, *light);
        }
    }
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
        addCamera(gltf, *camera);
    }

    if (gltf.contains("extensions")) {
        gltf["extensionsUsed"].push_back("KHR_lights_punctual");
    }
    return gltf::withJson(glb, gltf.dump());
}

} // namespace diorama

#include "assets/gltf/glb_writer.h"

#include "assets/gltf/container.h"
#include "assets/gltf/light_units.h"
#include "assets/gltf/names.h"
#include "assets/gltf/write/clip_writer.h"
#include "assets/gltf/write/mesh_writer.h"
#include <numbers>

namespace diorama {
namespace {

using gltf::Json;
using gltf::listOf;

Json lightJson(const ModelLight& light, const std::string& name) {
    Json json{{"name", name},
              {"type", std::array{"directional", "point", "spot"}.at(static_cast<std::size_t>(light.type))},
              {"color", listOf(glm::clamp(light.color, 0.0f, 1.0f))},
              {"intensity", light.intensity * std::numbers::pi * gltf::kLumensPerWatt}};

    if (light.type != LightType::Directional && light.range > 0) {
        json["range"] = light.range;
    }
    if (light.type == LightType::Spot) {
        // The inner cone must be the smaller.
        const float outer = glm::radians(light.angle) / 2;
        json["spot"] = {{"outerConeAngle", outer},
                        {"innerConeAngle", outer * (1 - std::max(light.softness, 1e-4f))}};
    }
    return json;
}

Json cameraJson(const ModelCamera& camera, const std::string& name) {
    const char* type = camera.size ? "orthographic" : "perspective";
    Json lens{{"znear", camera.nearPlane}, {"zfar", camera.farPlane}};
    if (camera.size) {
        lens.update({{"xmag", *camera.size / 2}, {"ymag", *camera.size / 2}});
    } else {
        lens["yfov"] = glm::radians(camera.fov);
    }
    return {{"name", name}, {"type", type}, {type, std::move(lens)}};
}

Json skinJson(const RawSkin& skin, gltf::Output& output) {
    Json json;
    std::vector<float> matrices;
    for (const Skeleton::Binding& binding : skin) {
        json["joints"].push_back(binding.joint);
        for (int column = 0; column < 4; ++column) {
            const glm::vec4& axis = binding.inverseBind[column];
            matrices.insert(matrices.end(), {axis.x, axis.y, axis.z, column == 3 ? 1.0f : 0.0f});
        }
    }
    json["inverseBindMatrices"] = output.addFloats(matrices, 16, gltf::ViewTarget::Other);
    return json;
}

void addPose(const Trs& pose, Json& node) {
    if (pose.position != Trs().position) {
        node["translation"] = listOf(pose.position);
    }
    if (pose.rotation != Trs().rotation) {
        node["rotation"] = listOf(glm::clamp(xyzwOf(glm::normalize(pose.rotation)), -1.0f, 1.0f));
    }
    if (pose.scale != Trs().scale) {
        node["scale"] = listOf(pose.scale);
    }
}

Json nodeJson(const RawNode& node, gltf::MeshWriter& meshes, gltf::Output& output) {
    Json json = Json::object();
    if (!node.name.empty()) {
        json["name"] = node.name;
    }
    addPose(node.pose, json);

    if (!node.primitives.empty()) {
        json["mesh"] = meshes.add(node);
        if (node.skin >= 0) {
            json["skin"] = node.skin;
        }
        if (!node.weights.empty()) {
            json["weights"] = node.weights;
        }
    }

    if (node.camera) {
        json["camera"] = output.add("cameras", cameraJson(*node.camera, node.name));
    }
    if (node.light) {
        Json& lights = output.extend(output.top(), gltf::kLightsExtension)["lights"];
        lights.push_back(lightJson(*node.light, node.name));
        const std::size_t index = lights.size() - 1;
        output.extend(json, gltf::kLightsExtension)["light"] = index;
    }
    return json;
}

} // namespace

Result<std::string> encodeGlb(const RawModel& model) {
    gltf::Output output;
    gltf::MeshWriter meshes(model, output);

    Json scene = Json::object();
    for (const RawNode& node : model.nodes) {
        const int index = output.add("nodes", nodeJson(node, meshes, output));
        Json& siblings = node.parent < 0 ? scene["nodes"] : output.top()["nodes"][node.parent]["children"];
        siblings.push_back(index);
    }
    for (const RawSkin& skin : model.skins) {
        output.add("skins", skinJson(skin, output));
    }
    for (const RawClip& clip : model.clips) {
        gltf::addClip(clip, output);
    }

    const int sceneIndex = output.add("scenes", std::move(scene));
    output.top().update(
        {{"asset",
          {{"version", "2.0"}, {"generator", model.isExport ? gltf::kExportGenerator : gltf::kOwnGenerator}}},
         {"scene", sceneIndex}});

    std::string bytes = std::move(output).finish();
    if (bytes.size() >= kLargestFile) {
        return failure("it would have {} MiB, and files must be smaller than {} MiB", bytes.size() >> 20,
                       kLargestFile >> 20);
    }
    return bytes;
}

bool isExportedGlb(std::string_view bytes) {
    return gltf::jsonOf(bytes).find(fmt::format(R"("generator":"{}")", gltf::kExportGenerator)) !=
           std::string_view::npos;
}

} // namespace diorama

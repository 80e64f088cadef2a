#include "assets/gltf/nodes.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/values.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/light_units.h"
#include "assets/gltf/names.h"
#include <ranges>
#include <set>
#include <utility>

namespace diorama::gltf {
namespace {

/// A light without a range is given the one at which it has faded to this.
constexpr float kFaintestLight = 0.002f;

Trs poseOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return Trs::fromMatrix(glm::make_mat4(node.matrix.data()));
    }
    return {vectorOr(node.translation, glm::vec3(0)), quatOf(vectorOr(node.rotation, glm::vec4(0, 0, 0, 1))),
            vectorOr(node.scale, glm::vec3(1))};
}

/// Skins and clips may name nodes outside the scene, so those follow its own.
NodeOrder orderNodes(const tinygltf::Model& file, Model& model) {
    NodeOrder order{.jointOfNode = std::vector<int>(file.nodes.size(), -1)};
    const auto addTree = [&](int root, bool isInScene) {
        for (std::vector<std::pair<int, int>> pending{{root, -1}}; !pending.empty();) {
            const auto [index, parent] = pending.back();
            pending.pop_back();

            const tinygltf::Node& node = checkedItem(file.nodes, index, "node");
            const auto joint = static_cast<int>(order.nodeOfJoint.size());
            if (std::exchange(order.jointOfNode[index], joint) >= 0) {
                throw Damaged(fmt::format("node {} has two parents or is its own ancestor", index));
            }

            order.nodeOfJoint.push_back(index);
            model.skeleton.parents.push_back(parent);
            model.skeleton.names.push_back(node.name);
            model.nodes.push_back({.isInScene = isInScene});
            for (const int child : node.children | std::views::reverse) {
                pending.emplace_back(child, joint);
            }
        }
    };

    if (!file.scenes.empty()) {
        for (const int root : checkedItem(file.scenes, std::max(file.defaultScene, 0), "scene").nodes) {
            addTree(root, true);
        }
    }

    // A root may be shared between scenes, but a node that has a parent is reached only through it.
    std::set<int> children;
    for (const tinygltf::Node& node : file.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    for (int index = 0; index < std::ssize(file.nodes); ++index) {
        if (order.jointOfNode[index] < 0 && !children.contains(index)) {
            addTree(index, file.scenes.empty());
        }
    }
    return order;
}

std::vector<double> restWeightsOf(const tinygltf::Model& file, const tinygltf::Node& node) {
    if (node.mesh < 0) {
        return {};
    }

    const tinygltf::Mesh& mesh = checkedItem(file.meshes, node.mesh, "mesh");
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }

    std::vector<double> weights = node.weights.empty() ? mesh.weights : node.weights;
    weights.resize(count);
    return weights;
}

ModelLight readLight(const tinygltf::Light& light, std::size_t joint, const LightUnits& units) {
    const auto intensity = static_cast<float>(std::max(light.intensity, 0.0) *
                                              (light.type == "directional" ? units.sun : units.lamp));
    const auto outer = static_cast<float>(light.spot.outerConeAngle);
    const LightType localType = light.type == "spot" ? LightType::Spot : LightType::Point;

    return {.joint = joint,
            .type = light.type == "directional" ? LightType::Directional : localType,
            .color = glm::clamp(vectorOr(light.color, glm::vec3(1)), 0.0f, 1.0f),
            .intensity = intensity,
            .range = std::max(light.range > 0 ? static_cast<float>(light.range)
                                              : std::sqrt(intensity / kFaintestLight),
                              0.01f),
            .angle = std::clamp(glm::degrees(outer) * 2, 1.0f, 179.0f),
            .softness = std::clamp(1 - static_cast<float>(light.spot.innerConeAngle) / std::max(outer, 0.01f),
                                   0.0f, 1.0f)};
}

ModelCamera readCamera(const tinygltf::Camera& source, std::size_t joint) {
    const bool isFlat = source.type == "orthographic";
    const auto farPlane = static_cast<float>(isFlat ? source.orthographic.zfar : source.perspective.zfar);

    ModelCamera camera{.joint = joint};
    camera.nearPlane =
        std::max(static_cast<float>(isFlat ? source.orthographic.znear : source.perspective.znear), 0.001f);
    camera.farPlane = farPlane > camera.nearPlane ? farPlane : camera.nearPlane * 100'000;
    if (isFlat) {
        camera.size = std::max(static_cast<float>(std::abs(source.orthographic.ymag) * 2), 0.001f);
    } else {
        camera.fov = std::clamp(glm::degrees(static_cast<float>(source.perspective.yfov)), 0.1f, 179.0f);
    }
    return camera;
}

} // namespace

NodeOrder readNodes(const tinygltf::Model& file, Model& model) {
    NodeOrder order = orderNodes(file, model);
    Skeleton& skeleton = model.skeleton;
    skeleton.restPose.resize(skeleton.slot(kWeightLane, 0));
    skeleton.firstWeights = {0};
    const LightUnits lightUnits = lightUnitsOf(file);

    std::map<std::string_view, int> namesakes;
    for (const std::string& name : skeleton.names) {
        ++namesakes[name];
    }

    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        const tinygltf::Node& source = file.nodes[order.nodeOfJoint[joint]];
        const Trs pose = poseOf(source);
        const auto put = [&](PoseLane first, const auto& vector) {
            for (int lane = 0; lane < vector.length(); ++lane) {
                skeleton.restPose[skeleton.slot(first + lane, joint)] = vector[lane];
            }
        };
        put(kPositionLane, pose.position);
        put(kRotationLane, xyzwOf(pose.rotation));
        put(kScaleLane, pose.scale);

        for (const double weight : restWeightsOf(file, source)) {
            skeleton.restPose.push_back(static_cast<float>(weight));
        }
        skeleton.firstWeights.push_back(skeleton.restPose.size() - skeleton.slot(kWeightLane, 0));

        ModelNode& node = model.nodes[joint];
        const bool nameTells =
            namesakes[source.name] == 1 && source.name.find_first_not_of("0123456789") != std::string::npos;
        node.key = nameTells ? source.name : std::to_string(order.nodeOfJoint[joint]);
        node.local =
            source.matrix.size() == 16 ? glm::mat4(glm::make_mat4(source.matrix.data())) : pose.matrix();
        node.placement = skeleton.parents[joint] < 0
                             ? node.local
                             : model.nodes[skeleton.parents[joint]].placement * node.local;
        if (!std::isfinite(glm::length(node.placement * glm::vec4(1)))) {
            throw Damaged(
                fmt::format("node {} is placed by numbers that are too large", order.nodeOfJoint[joint]));
        }

        if (const int light = indexIn(extensionOf(source.extensions, kLightsExtension), "light");
            light >= 0 && node.isInScene) {
            model.lights.push_back(readLight(checkedItem(file.lights, light, "light"), joint, lightUnits));
        }
        if (source.camera >= 0 && node.isInScene) {
            model.cameras.push_back(readCamera(checkedItem(file.cameras, source.camera, "camera"), joint));
        }
    }
    return order;
}

} // namespace diorama::gltf

#pragma once

#include "assets/model.h"

#include <tiny_gltf.h>

namespace diorama::gltf {

/// How a file's nodes became the joints of a skeleton.
struct NodeOrder {
    std::vector<int> nodeOfJoint;
    std::vector<int> jointOfNode;

    /// Where each joint's morph weights begin among a pose's, and at the end their number.
    std::vector<std::size_t> firstWeights;
};

/// Gives the model its skeleton, less the bindings, and its nodes, lights and cameras.
NodeOrder readNodes(const tinygltf::Model& file, Model& model);

/// `rotation` is a quaternion's x, y, z and w.
glm::mat4 matrixOf(const glm::vec3& position, const glm::vec4& rotation, const glm::vec3& scale);

} // namespace diorama::gltf

#pragma once

#include "assets/model.h"

#include <tiny_gltf.h>

namespace diorama::gltf {

/// How a file's nodes became the joints of a skeleton.
struct NodeOrder {
    std::vector<int> nodeOfJoint;
    std::vector<int> jointOfNode;
};

/// Gives the model its skeleton, less the bindings, and its nodes, lights and cameras.
NodeOrder readNodes(const tinygltf::Model& file, Model& model);

} // namespace diorama::gltf

#pragma once

#include "assets/gltf/nodes.h"

namespace diorama::gltf {

std::vector<Clip> readClips(const tinygltf::Model& file, const NodeOrder& order, const Skeleton& skeleton);

} // namespace diorama::gltf

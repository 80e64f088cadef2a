#pragma once

#include "assets/gltf/gltf_file.h"
#include "assets/gltf/nodes.h"

namespace diorama::gltf {

/// Gives a model that has its nodes their meshes and skins.
void readParts(const File& file, const NodeOrder& order, Model& model);

} // namespace diorama::gltf

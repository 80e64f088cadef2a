#pragma once

#include "assets/gltf/materials.h"
#include "assets/gltf/nodes.h"

namespace diorama::gltf {

/// Gives a model that has its nodes their meshes and skins.
void readParts(const tinygltf::Model& file, const NodeOrder& order, MaterialReader& materials, Model& model);

} // namespace diorama::gltf

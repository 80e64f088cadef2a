#pragma once

#include "assets/convert/node_tree.h"
#include "assets/convert/textures.h"
#include "assets/raw_model.h"

namespace diorama::convert {

/// Gives the nodes of a model, which are those of the tree, their meshes, materials and skins.
void addMeshes(const Source& source, const NodeTree& tree, TextureLoader& textures, RawModel& model);

} // namespace diorama::convert

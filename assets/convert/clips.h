#pragma once

#include "assets/convert/node_tree.h"
#include "assets/raw_model.h"

namespace diorama::convert {

/// For a model whose nodes are those of the tree, and have their meshes.
void addClips(const Source& source, const NodeTree& tree, RawModel& model);

} // namespace diorama::convert

#pragma once

#include "assets/model.h"
#include <tiny_gltf.h>

namespace diorama::gltf {

/// Throws Damaged for one that is not read, and says how to get a file without it.
void checkRequiredExtension(const std::string& name);

/// Warns of each optional extension that is not read, if the model looks different without it.
void addExtensionWarnings(const tinygltf::Model& file, std::vector<ModelProblem>& out);

} // namespace diorama::gltf

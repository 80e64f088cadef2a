#pragma once

#include "assets/load_context.h"
#include "assets/model.h"

namespace diorama {

/// Reads the default scene of a .gltf or .glb file.
Result<Model> loadGltf(const fs::path& file, const LoadContext& context);

/// The same outside a store. Its buffers and images must lie under `root`.
Result<Model> loadGltf(const fs::path& file, const fs::path& root);

/// For one that holds all its data.
Result<Model> decodeGlb(const std::string& bytes);

} // namespace diorama

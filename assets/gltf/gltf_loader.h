#pragma once

#include "assets/files.h"
#include "assets/model.h"

namespace diorama {

/// Reads the default scene of a .gltf or .glb file. Its buffers and images must lie under `root`.
Result<Model> loadGltf(
    const fs::path& file, const fs::path& root, const ReadListener& willRead = [](const fs::path&) {});

/// For one that holds all its data.
Result<Model> decodeGlb(const std::string& bytes);

} // namespace diorama

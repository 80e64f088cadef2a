#pragma once

#include "assets/files.h"

namespace diorama {

struct Converted {
    /// The bytes of a .glb file, with its textures inside.
    std::string glb;

    /// Textures that were left out, since their files were not found.
    std::vector<std::string> missingTextures;
};

/// Reads a model in one of kConvertedExtensions' formats.
Result<Converted> convertToGlb(const fs::path& file);

} // namespace diorama

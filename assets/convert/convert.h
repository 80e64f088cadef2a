#pragma once

#include "assets/importable.h"

namespace diorama {

struct ConvertOptions {
    ImportUnits units;

    /// PNG and JPEG files below this folder are linked, by their path from the model, and not packed into it.
    /// Empty for none.
    fs::path linkedFolder;
};

struct Converted {
    /// The bytes of a .glb file, in metres and with Y up.
    std::string glb;

    /// What was left out, and why.
    std::vector<std::string> warnings;
};

/// Reads a model in one of kConvertedExtensions' formats. Assimp may crash on a damaged one.
Result<Converted> convertToGlb(const fs::path& model, const ConvertOptions& options = {});

} // namespace diorama

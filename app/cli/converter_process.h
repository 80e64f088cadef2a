#pragma once

#include "assets/convert/convert.h"

namespace diorama {

/// Converts a model in a process of its own, so that a file which crashes Assimp, or asks it for all the
/// memory, is only an error.
Result<Converted> convertInChildProcess(const fs::path& model, const ConvertOptions& options);

} // namespace diorama

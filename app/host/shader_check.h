#pragma once

#include "assets/files.h"
#include "engine/schema/diagnostic.h"

namespace diorama {

/// Has the graphics driver compile those of a project's files that are materials' shaders. It needs no
/// display.
void checkShaders(const fs::path& root, const std::vector<fs::path>& files, Diagnostics& diagnostics);

} // namespace diorama

#pragma once

#include "engine/schema/diagnostic.h"
#include "serialization/installation.h"

namespace diorama {

/// Has the graphics driver compile those of a project's files that are materials' shaders. It needs no
/// display.
void checkShaders(const fs::path& root, const std::vector<fs::path>& files, Platform platform,
                  Diagnostics& diagnostics);

} // namespace diorama

#pragma once

#include "assets/files.h"
#include "engine/schema/diagnostic.h"

namespace diorama::gl {

/// Has the graphics driver compile those of a project's files that are materials' shaders, for a browser or
/// not. `makeContextCurrent` is called once, and only if there are any.
void checkShaders(const fs::path& root, const std::vector<fs::path>& files, bool isForWeb,
                  const std::function<Result<void>()>& makeContextCurrent, Diagnostics& diagnostics);

} // namespace diorama::gl

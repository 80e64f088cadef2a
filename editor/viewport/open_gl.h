#pragma once

#include "assets/files.h"
#include "engine/schema/diagnostic.h"

namespace diorama {

/// Asks for contexts that can draw a World. Call it before there is an application.
void chooseSurfaceFormat();

/// Whether this machine gives such a context.
Result<void> checkOpenGl();

/// Finds the OpenGL functions of Qt's current context.
Result<void> loadFromCurrentContext();

/// Reports those of a project's files that are materials' shaders, and that a browser would reject.
void checkShadersForWeb(const fs::path& root, const std::vector<fs::path>& files, Diagnostics& diagnostics);

} // namespace diorama

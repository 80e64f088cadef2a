#pragma once

#include "assets/result.h"

namespace diorama {

/// Asks for contexts that can draw a World. Call it before there is an application.
void chooseSurfaceFormat();

/// Whether this machine gives such a context.
Result<void> checkOpenGl();

/// Finds the OpenGL functions of Qt's current context.
Result<void> loadFromCurrentContext();

} // namespace diorama

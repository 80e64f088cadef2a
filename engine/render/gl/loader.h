#pragma once

#include "assets/result.h"

#include <glad/gl.h>

namespace diorama::gl {

/// Finds the OpenGL functions of the current context, and checks that it is new enough.
Result<void> load(GLADloadfunc lookUp);

/// Sets what WebGL2 always has on, and OpenGL does not. No other file calls what WebGL2 lacks.
void enableWebDefaults();

} // namespace diorama::gl

#pragma once

#include "assets/result.h"

#include <glad/gl.h>

namespace diorama::gl {

/// Finds the OpenGL functions of the current context, and checks that it is new enough.
Result<void> load(GLADloadfunc lookUp);

} // namespace diorama::gl

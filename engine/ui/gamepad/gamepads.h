#pragma once

#include "engine/ui/input.h"

namespace diorama {

/// Feeds an Input with all gamepads, as if they were one. It shares GLFW with a window, and never ends it.
void pollGamepads(Input& input);

} // namespace diorama

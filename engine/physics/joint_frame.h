#pragma once

#include "engine/physics/components.h"

namespace diorama {

/// A joint's axes in the world, with X along its own and without scale. `matrix` is its entity's.
glm::mat4 jointFrameOf(const Joint& joint, const glm::mat4& matrix);

} // namespace diorama

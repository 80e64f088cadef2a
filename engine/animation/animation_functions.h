#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds what scripts call to play clips, and to pose a character step by step.
void addAnimationFunctions(Schema& schema);

} // namespace diorama

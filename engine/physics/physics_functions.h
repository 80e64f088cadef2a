#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds what scripts call to cast rays, push bodies and steer characters.
void addPhysicsFunctions(Schema& schema);

} // namespace diorama

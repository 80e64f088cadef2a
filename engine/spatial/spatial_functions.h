#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds what scripts call to move entities and to learn where they are.
void addSpatialFunctions(Schema& schema);

} // namespace diorama

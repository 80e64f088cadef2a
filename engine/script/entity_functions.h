#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds what scripts call to read and change an entity's policies, to search below it, and to read data
/// files.
void addEntityFunctions(Schema& schema);

} // namespace diorama

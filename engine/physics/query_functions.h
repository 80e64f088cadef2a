#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Rays, casts and overlaps, for scripts.
void addQueryFunctions(Schema& schema);

} // namespace diorama

#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `terrain`. The spline feature must be there already.
void addTerrainFeature(Schema& schema);

} // namespace diorama

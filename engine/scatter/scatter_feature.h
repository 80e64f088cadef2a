#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `scatter`. The spline feature must be there already.
void addScatterFeature(Schema& schema);

} // namespace diorama

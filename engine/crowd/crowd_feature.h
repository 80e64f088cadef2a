#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `crowd`. The navigation feature must be there already.
void addCrowdFeature(Schema& schema);

} // namespace diorama

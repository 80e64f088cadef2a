#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `particles`. The render feature must be there already.
void addParticlesFeature(Schema& schema);

} // namespace diorama

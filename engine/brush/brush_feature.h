#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `brush`. The render and physics features must be there already.
void addBrushFeature(Schema& schema);

} // namespace diorama

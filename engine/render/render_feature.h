#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `render`, `camera` and `light`. The spatial feature must be there already.
void addRenderFeature(Schema& schema);

} // namespace diorama

#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `spatial`.
void addSpatialFeature(Schema& schema);

} // namespace diorama

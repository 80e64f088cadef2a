#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `timeline`. The physics feature must be there already.
void addTimelineFeature(Schema& schema);

} // namespace diorama

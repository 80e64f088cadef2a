#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `joint`. The physics feature must be there already.
void addJoints(Schema& schema);

} // namespace diorama

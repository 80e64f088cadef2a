#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policy `navigation`. The physics feature must be there already.
void addNavigationFeature(Schema& schema);

} // namespace diorama

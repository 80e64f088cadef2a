#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the systems `input` and `hud`, with their functions.
void addUiFeature(Schema& schema);

} // namespace diorama

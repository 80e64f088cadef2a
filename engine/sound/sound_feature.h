#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `sound` and `listener`, and the table `audio` for scripts.
void addSoundFeature(Schema& schema);

} // namespace diorama

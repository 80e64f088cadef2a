#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds what makes a game of some scenes: quitting, storage, tags and the policy `persistent`.
void addGameFeature(Schema& schema);

} // namespace diorama

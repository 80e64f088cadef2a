#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// The `diorama-player` program, which plays the project in its own folder. Returns its exit status.
int runPlayer(const Schema& schema, int argc, const char* const* argv);

} // namespace diorama

#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// The `diorama` program. Returns its exit status.
int runCommandLine(const Schema& schema, int argc, const char* const* argv);

} // namespace diorama

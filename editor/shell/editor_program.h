#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// The `diorama-editor` program. Returns its exit status.
int runEditor(const Schema& schema, int argc, char** argv);

} // namespace diorama

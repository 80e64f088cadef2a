#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// The JSON Schema (draft 7) of scene files, with which a text editor completes and checks them.
Value sceneJsonSchema(const Schema& schema);

} // namespace diorama

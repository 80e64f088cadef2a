#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// A Schema with every built-in feature, to which a program may add its own.
Schema builtinSchema();

} // namespace diorama

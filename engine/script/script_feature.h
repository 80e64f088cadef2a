#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// The systems that any policy with Lua in it needs.
Names systemsForLua();

/// Adds the policy `script`.
void addScriptFeature(Schema& schema);

} // namespace diorama

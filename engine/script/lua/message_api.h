#pragma once

#include "engine/script/lua/runtime.h"

namespace diorama {

/// Adds `world:publish` and `world:subscribe`.
void openMessages(lua_State* lua);

} // namespace diorama

#pragma once

#include "engine/script/lua/runtime.h"

namespace diorama {

/// The registry's name for the table of the methods of `world`.
inline constexpr const char* kWorldMethods = "diorama.world_methods";

/// Adds the global `world`.
void openWorld(lua_State* lua);

void pushWorld(lua_State* lua);
/// Throws if a method of `world` was called with a dot.
void checkCalledOnWorld(lua_State* lua);

} // namespace diorama

#pragma once

#include "engine/script/lua/runtime.h"

namespace diorama {

/// Binds every function of the Schema, to entities, to `world` or to a global table, as its name says.
void openFunctions(lua_State* lua, const Schema& schema);

} // namespace diorama

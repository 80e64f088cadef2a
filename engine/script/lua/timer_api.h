#pragma once

struct lua_State;

namespace diorama {

/// Adds the global `timer`, and gives the registry index of the function that advances a script's tasks.
int openTimers(lua_State* lua);

} // namespace diorama

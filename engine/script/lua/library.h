#pragma once

struct lua_State;

namespace diorama {

/// Opens the part of Lua's standard library that is safe, and vectors.
void openSafeLibrary(lua_State* lua);

} // namespace diorama

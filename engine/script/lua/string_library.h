#pragma once

struct lua_State;

namespace diorama {

/// Replaces the functions of `string` that could run for ever by ones that the time limit stops.
void limitStringLibrary(lua_State* lua);

} // namespace diorama

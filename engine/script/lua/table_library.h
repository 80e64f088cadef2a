#pragma once

struct lua_State;

namespace diorama {

/// Has the functions of `table` refuse lists that no memory could hold, over which they would loop for ever,
/// and has `table.sort` give the same order in every run.
void limitTableLibrary(lua_State* lua);

} // namespace diorama

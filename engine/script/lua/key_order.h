#pragma once

struct lua_State;

namespace diorama {

/// Replaces `next` and `pairs`, whose order depends on addresses and the clock, by ones that have a fixed
/// order: 1, 2, 3 and so on, other numbers, strings, false and true, and then objects in the order of their
/// making.
void orderKeys(lua_State* lua);

} // namespace diorama

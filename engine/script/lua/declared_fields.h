#pragma once

#include "engine/schema/schema.h"

struct lua_State;

namespace diorama {

/// Reads a table of declarations, each a default or a table such as {default = 1, min = 0}. Throws for a
/// wrong one. Lua's tables have no order, so the fields take the order in which `text` assigns their names.
Fields readDeclaredFields(lua_State* lua, int table, std::string_view text,
                          std::initializer_list<std::string_view> reserved, const Schema& schema);

/// Throws if the table at `index` has a key that is not in `known`.
void checkKeys(lua_State* lua, int index, const Names& known, std::string_view owner);

bool isIdentifier(std::string_view name);

} // namespace diorama

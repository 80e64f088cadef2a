#pragma once

#include "assets/result.h"
#include "engine/schema/path.h"
#include "engine/schema/value.h"

struct lua_State;

namespace diorama {

struct Schema;

enum class EmptyTable : bool { IsNull, IsList };

/// A Lua value as a scene would write it. A vector becomes a list, and an entity a reference.
/// Fails for a function, or a table that is too deep or too large.
Result<Value> readValue(lua_State* lua, int index, EmptyTable emptyTable = EmptyTable::IsNull);

/// As `readValue`, but throws, naming the value as `name`.
Value checkValue(lua_State* lua, int index, std::string_view name);

/// The same for what goes at a path from an entity. An empty table is an empty list where a list belongs.
Value checkEntityValue(lua_State* lua, int index, std::string_view name, const Schema& schema,
                       const Path& path = {});

/// As plain tables.
void pushValue(lua_State* lua, const Value& value);

} // namespace diorama

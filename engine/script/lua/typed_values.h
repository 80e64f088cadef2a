#pragma once

#include "assets/result.h"
#include "engine/schema/datum.h"
#include "engine/schema/descriptions.h"

struct lua_State;

namespace diorama {

// Between Lua and the values whose types a Schema gives. They need a Runtime.

void pushFieldValue(lua_State* lua, const Field& field, const FieldValue& value);
/// Checks type and range. Nil gives the default.
Result<FieldValue> readFieldValue(lua_State* lua, int index, const Field& field);

void pushDatum(lua_State* lua, const Datum& datum);
/// Whatever is there. A table becomes a Value if it can, and otherwise nothing.
Datum readDatum(lua_State* lua, int index);
/// Reads an argument and moves `index` past it: a vector may be given as three numbers.
Datum checkArgument(lua_State* lua, int& index, const Parameter& parameter);

} // namespace diorama

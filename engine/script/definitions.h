#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// A LuaLS definition file for all that scripts can use with this Schema.
std::string luaDefinitions(const Schema& schema);

} // namespace diorama

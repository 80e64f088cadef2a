#pragma once

#include "engine/script/lua/runtime.h"

namespace diorama {

void openComponents(lua_State* lua);

/// Pushes an object whose members are a component's fields.
void pushNewComponent(lua_State* lua, Entity entity, ComponentId component);

} // namespace diorama

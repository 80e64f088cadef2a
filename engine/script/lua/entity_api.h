#pragma once

#include "engine/script/lua/runtime.h"

namespace diorama {

/// The registry's name for the table of an entity's methods.
inline constexpr const char* kEntityMethods = "diorama.entity_methods";

/// The names on an entity that no component may take.
inline constexpr std::array kEntityMembers{"name",  "id",      "active",    "activeInHierarchy", "parent",
                                           "valid", "scripts", "addScript", "children",          "destroy"};

void openEntities(lua_State* lua);

/// Nil for none. While an entity exists, it is always the same Lua object.
void pushEntity(lua_State* lua, Entity entity);
/// A component of the entity at the index `handle`, or nil if it has none.
void pushComponent(lua_State* lua, int handle, ComponentId component);

/// The first of its scripts that has that source, or nil.
void pushScriptOf(lua_State* lua, Entity entity, const std::string& source);

/// For an init transform that reads what also depends on an entity's ancestors, such as its place or whether
/// it is live.
void noteReadWithAncestors(const World& world, Entity entity);

std::optional<Entity> testEntity(lua_State* lua, int index);
Entity checkEntity(lua_State* lua, int index);

/// For an entity that is about to go: its handle keeps its name, and is no longer kept alive.
void forgetEntity(lua_State* lua, Entity entity);

/// For a text or a table that a script puts in place of another. It throws if the budget has no room.
void chargeGrowth(World& world, Entity entity, std::size_t oldBytes, std::size_t newBytes);

} // namespace diorama

#pragma once

#include "engine/scene/scene_entity.h"
#include "engine/script/lua/sandbox.h"
#include "engine/world/world.h"

namespace diorama {

/// A Sandbox for Lua that works on a scene as it is written. It needs no editor, so `diorama check` has it
/// too.
class SceneLua : public Sandbox {
public:
    using Sandbox::Sandbox;

    static SceneLua& of(lua_State* lua) { return static_cast<SceneLua&>(Sandbox::of(lua)); }

    virtual const World& world() const = 0;
    virtual SceneEntity authored(std::string_view id) const = 0;
};

/// Adds the functions that only read to the table on top of the stack.
void addSceneQueries(lua_State* lua);

// These throw for what the scene does not have.
std::string checkId(lua_State* lua, int index);
std::string optionalId(lua_State* lua, int index);

/// The second argument, such as "light.enabled", as a path.
Path checkKey(lua_State* lua, const SceneEntity& entity);

/// Writes out the default of each list that the path leads into, so that its items can be named. Gives the
/// path of the outermost such list, or nothing. Throws for an item that is not there.
Path writeOutLists(const World& world, SceneEntity& entity, const Path& path);

/// A vector is a list of three numbers.
glm::vec3 checkPoint(const Value& value, std::string_view name);
Value pointValue(const glm::vec3& point);

} // namespace diorama

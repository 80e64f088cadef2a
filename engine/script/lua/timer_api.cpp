#include "engine/script/lua/timer_api.h"

#include "engine/schema/easing.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/lua_script.h"
#include "script/lua/timers.lua.h"

#include <cstring>
#include <fmt/ranges.h>

namespace diorama {

namespace {

int pushTasksOfRunningScript(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    runtime.worldToChange();
    if (runtime.script == nullptr) {
        reject("a timer belongs to a script, so start it from one of a script's callbacks");
    }
    runtime.script->pushTasks(lua);
    return 1;
}

int pushEased(lua_State* lua) {
    const auto name = std::ranges::find(kEaseNames, textAt(lua, 1));
    if (name == kEaseNames.end()) {
        reject("unknown ease '{}'; it is one of {}", textAt(lua, 1), fmt::join(kEaseNames, ", "));
    }
    lua_pushnumber(
        lua, eased(static_cast<Ease>(name - kEaseNames.begin()), static_cast<float>(lua_tonumber(lua, 2))));
    return 1;
}

} // namespace

int openTimers(lua_State* lua) {
    luaL_loadbufferx(lua, kTimersLua, std::strlen(kTimersLua), "=timer", "t");
    lua_pushcfunction(lua, guarded<pushTasksOfRunningScript>);
    lua_pushcfunction(lua, guarded<pushEased>);
    lua_call(lua, 2, 1);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

} // namespace diorama

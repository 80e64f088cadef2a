#include "engine/script/lua/library.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/key_order.h"
#include "engine/script/lua/sandbox.h"
#include "engine/script/lua/string_library.h"
#include "engine/script/lua/table_library.h"
#include "engine/script/lua/vector.h"
#include "script/lua/prelude.lua.h"

#include <cstring>

namespace diorama {
namespace {

int isLate(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(Sandbox::of(lua).watchdog().isInnermostLate()));
    return 1;
}

/// Calls its first upvalue with its arguments, and returns what that returns.
int callOriginal(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// For functions that run a coroutine, which is their second upvalue or else their first argument.
int callInCoroutine(lua_State* lua) {
    lua_State* coroutine =
        lua_tothread(lua, lua_isthread(lua, lua_upvalueindex(2)) ? lua_upvalueindex(2) : 1);
    luaL_argexpected(lua, coroutine != nullptr, 1, "coroutine");

    const Watchdog::Switch watched(Sandbox::of(lua).watchdog(), coroutine);
    return callOriginal(lua);
}

int wrapCoroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    callOriginal(lua);
    lua_getupvalue(lua, -1, 1);
    lua_pushcclosure(lua, callInCoroutine, 2);
    return 1;
}

/// A finalizer runs with hooks off, so an endless one could never be stopped.
int setMetatableWithoutFinalizer(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);

    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            return luaL_error(lua, "__gc is not allowed; clean up in onDestroy");
        }
        lua_pop(lua, 1);
    }
    return callOriginal(lua);
}

} // namespace

void openSafeLibrary(lua_State* lua) {
    for (const auto& [name, open] : std::initializer_list<luaL_Reg>{{LUA_GNAME, luaopen_base},
                                                                    {LUA_COLIBNAME, luaopen_coroutine},
                                                                    {LUA_TABLIBNAME, luaopen_table},
                                                                    {LUA_STRLIBNAME, luaopen_string},
                                                                    {LUA_MATHLIBNAME, luaopen_math},
                                                                    {LUA_UTF8LIBNAME, luaopen_utf8},
                                                                    {LUA_OSLIBNAME, luaopen_os}}) {
        luaL_requiref(lua, name, open, 1);
        lua_pop(lua, 1);
    }

    wrapFunction(lua, LUA_GNAME, "setmetatable", setMetatableWithoutFinalizer);
    wrapFunction(lua, LUA_COLIBNAME, "resume", callInCoroutine);
    wrapFunction(lua, LUA_COLIBNAME, "close", callInCoroutine);
    wrapFunction(lua, LUA_COLIBNAME, "wrap", wrapCoroutine);
    limitStringLibrary(lua);
    limitTableLibrary(lua);
    orderKeys(lua);

    luaL_loadbufferx(lua, kPreludeLua, std::strlen(kPreludeLua), "=prelude", "t");
    lua_pushcfunction(lua, isLate);
    lua_call(lua, 1, 0);

    openVectors(lua);
}

} // namespace diorama

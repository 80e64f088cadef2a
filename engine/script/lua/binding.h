#pragma once

#include <fmt/format.h>
#include <lua.hpp>
#include <span>
#include <stdexcept>
#include <string_view>

#include "engine/schema/near_miss.h"
#include "engine/script/lua/sandbox.h"

namespace diorama {

// Helpers for functions that Lua calls. Lua is built as C++, so its errors run destructors.

/// Turns a C++ exception into a Lua error, which would otherwise lose its message.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
    try {
        return Function(lua);
    } catch (const std::exception& error) {
        return luaL_error(lua, "%s", error.what());
    }
}

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
    throw std::invalid_argument(fmt::format(format, std::forward<Args>(args)...));
}

/// Empty unless the value is a string.
inline std::string_view textAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : "";
    return {text, size};
}

inline void pushText(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

inline bool checkFlag(lua_State* lua, int index, std::string_view name) {
    if (!lua_isboolean(lua, index)) {
        reject("{}: expected true or false, found {}", name, luaL_typename(lua, index));
    }
    return lua_toboolean(lua, index) != 0;
}

inline std::string checkPath(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    if (textAt(lua, index).size() > kLongestPath) {
        reject("a path may have at most {} bytes", kLongestPath);
    }
    return std::string(textAt(lua, index));
}

/// Throws the reason, if there is one.
inline void insist(const Result<void>& outcome) {
    if (!outcome) {
        reject("{}", outcome.error());
    }
}

/// Adds functions to the table on top of the stack.
inline void addFunctions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const auto& [name, function] : functions) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
}

/// Replaces a function of a global table by a wrapper, which has the original as its upvalue.
inline void wrapFunction(lua_State* lua, const char* table, const char* name, lua_CFunction wrapper) {
    lua_getglobal(lua, table);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/// Pushes a new metatable, which scripts can neither read nor replace.
inline void pushSealedMetatable(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> functions) {
    luaL_newmetatable(lua, name);
    addFunctions(lua, functions);
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
}

/// Pushes a C++ object as a userdata with the metatable T::kLuaName.
template <class T>
T& pushObject(lua_State* lua, T object, int userValues = 0) {
    auto* stored = new (Sandbox::newUserdata(lua, sizeof(T), userValues)) T(std::move(object));
    luaL_setmetatable(lua, T::kLuaName);
    return *stored;
}

template <class T>
T* testObject(lua_State* lua, int index) {
    return static_cast<T*>(luaL_testudata(lua, index, T::kLuaName));
}

template <class T>
T& checkObject(lua_State* lua, int index) {
    return *static_cast<T*>(luaL_checkudata(lua, index, T::kLuaName));
}

/// The first argument of a sealed metatable's __index or __newindex, which needs no check.
template <class T>
T& selfOf(lua_State* lua) {
    return *static_cast<T*>(lua_touserdata(lua, 1));
}

/// A __gc for such an object.
template <class T>
int destroyObject(lua_State* lua) {
    std::destroy_at(&selfOf<T>(lua));
    return 0;
}

} // namespace diorama

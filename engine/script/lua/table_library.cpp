#include "engine/script/lua/table_library.h"

#include "engine/script/lua/binding.h"

#include <algorithm>
#include <numeric>

namespace diorama {
namespace {

/// As many values as Lua's memory holds.
constexpr lua_Integer kLongestList = Sandbox::kMemoryLimit / 16;

int callLuasOwn(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void checkRange(lua_Integer first, lua_Integer last) {
    const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
    if (last > first && span > kLongestList) {
        reject("a list may have at most {} items", kLongestList);
    }
}

bool hasLengthMethod(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__len") == LUA_TNIL) {
        return false;
    }
    lua_pop(lua, 1);
    return true;
}

int giveUpvalue(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    return 1;
}

/// Checks the length of the first argument, and gives it. Since __len could give Lua's own function another
/// answer, a list that has one is replaced by a stand-in whose length stays.
lua_Integer pinLength(lua_State* lua) {
    if (!hasLengthMethod(lua)) {
        const auto length = static_cast<lua_Integer>(lua_istable(lua, 1) ? lua_rawlen(lua, 1) : 0);
        checkRange(1, length);
        return length;
    }

    const lua_Integer length = luaL_len(lua, 1);
    checkRange(1, length);

    lua_newtable(lua);
    lua_newtable(lua);
    for (const char* event : {"__index", "__newindex"}) {
        lua_pushvalue(lua, 1);
        lua_setfield(lua, -2, event);
    }
    lua_pushinteger(lua, length);
    lua_pushcclosure(lua, giveUpvalue, 1);
    lua_setfield(lua, -2, "__len");
    lua_setmetatable(lua, -2);
    lua_replace(lua, 1);
    return length;
}

/// For table.insert and table.remove, which shift items only when they are given a position.
template <int ArgumentsWithPosition>
int shiftItems(lua_State* lua) {
    if (lua_gettop(lua) >= ArgumentsWithPosition) {
        pinLength(lua);
    }
    return callLuasOwn(lua);
}

int moveItems(lua_State* lua) {
    checkRange(luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return callLuasOwn(lua);
}

int joinItems(lua_State* lua) {
    checkRange(luaL_optinteger(lua, 3, 1), luaL_optinteger(lua, 4, pinLength(lua)));
    return callLuasOwn(lua);
}

/// The order is the second argument, and the items are in the third.
bool comesBefore(lua_State* lua, lua_Integer first, lua_Integer second) {
    Sandbox::checkTime(lua);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, first);
    lua_rawgeti(lua, 3, second);

    bool isBefore = false;
    if (lua_isnil(lua, 2)) {
        isBefore = lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    } else {
        lua_call(lua, 2, 1);
        isBefore = lua_toboolean(lua, -1) != 0;
    }
    lua_settop(lua, 3);
    return isBefore;
}

/// In a long list Lua's own picks its pivots by the clock, so equal items would change places from run to
/// run.
int sortItems(lua_State* lua) {
    constexpr lua_Integer kShortList = 128;

    const lua_Integer pinned = pinLength(lua);
    if (pinned <= kShortList || (!lua_isnoneornil(lua, 2) && !lua_isfunction(lua, 2))) {
        return callLuasOwn(lua);
    }

    const auto length = static_cast<std::ptrdiff_t>(pinned);
    lua_settop(lua, 2);
    lua_createtable(lua, static_cast<int>(length), 0);
    for (std::ptrdiff_t place = 1; place <= length; ++place) {
        lua_geti(lua, 1, place);
        lua_rawseti(lua, 3, place);
    }

    // Unlike std::stable_sort, merging stays in bounds even if the script's order contradicts itself.
    std::vector<int> order(length);
    std::vector<int> merged(length);
    std::iota(order.begin(), order.end(), 1);
    for (std::ptrdiff_t run = 1; run < length; run *= 2) {
        for (std::ptrdiff_t start = 0; start < length; start += 2 * run) {
            const auto middle = order.begin() + std::min(start + run, length);
            std::merge(order.begin() + start, middle, middle,
                       order.begin() + std::min(start + 2 * run, length), merged.begin() + start,
                       [&](int a, int b) { return comesBefore(lua, a, b); });
        }
        order.swap(merged);
    }

    for (std::ptrdiff_t place = 1; place <= length; ++place) {
        lua_rawgeti(lua, 3, order[place - 1]);
        lua_seti(lua, 1, place);
    }
    return 0;
}

} // namespace

void limitTableLibrary(lua_State* lua) {
    wrapFunction(lua, LUA_TABLIBNAME, "insert", guarded<shiftItems<3>>);
    wrapFunction(lua, LUA_TABLIBNAME, "remove", guarded<shiftItems<2>>);
    wrapFunction(lua, LUA_TABLIBNAME, "move", guarded<moveItems>);
    wrapFunction(lua, LUA_TABLIBNAME, "concat", guarded<joinItems>);
    wrapFunction(lua, LUA_TABLIBNAME, "sort", guarded<sortItems>);
}

} // namespace diorama

#include "engine/script/lua/key_order.h"

#include "engine/script/lua/binding.h"

#include <algorithm>
#include <tuple>

namespace diorama {
namespace {

/// Compares as its key is ordered: by kind, then by value.
using KeyRank = std::tuple<int, lua_Number, lua_Integer, std::string_view>;

bool isListIndex(lua_State* lua, int index) {
    return lua_isinteger(lua, index) != 0 && lua_tointeger(lua, index) > 0;
}

KeyRank rankOf(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return {isListIndex(lua, index) ? 0 : 1, lua_tonumber(lua, index), lua_tointeger(lua, index), {}};
    case LUA_TSTRING:
        return {2, 0, 0, textAt(lua, index)};
    case LUA_TBOOLEAN:
        return {3, 0, lua_toboolean(lua, index), {}};
    default:
        return {4, 0, static_cast<lua_Integer>(Sandbox::serialOf(lua, index)), {}};
    }
}

/// The keys that a walk through a table has yet to visit, sorted once so that each step is quick.
/// Its user value lists the keys themselves.
struct KeyWalk {
    static constexpr const char* kLuaName = "key walk";

    struct Key {
        KeyRank rank;

        /// In the user value.
        int slot = 0;
    };

    std::vector<Key> keys;
    std::size_t next = 0;

    /// The slot of the key that was given last, or 0 if the walk cannot go on.
    int current = 0;
};

// The upvalues of `next`: a weak table of each table's walk, and a list of walks to use again.
constexpr int kWalks = lua_upvalueindex(1);
constexpr int kSpareWalks = lua_upvalueindex(2);

// Its stack: the arguments, then the table's walk and that one's user value, or two nils.
enum NextStack { kWalkedTable = 1, kLastKey, kWalk, kWalkKeys };

bool isAt(lua_State* lua, const KeyWalk* walk, int key) {
    if (walk == nullptr || walk->current == 0) {
        return false;
    }

    lua_rawgeti(lua, kWalkKeys, walk->current);
    const bool isSame = lua_rawequal(lua, -1, key) != 0;
    lua_pop(lua, 1);
    return isSame;
}

void clearWalk(lua_State* lua, KeyWalk& walk) {
    for (const KeyWalk::Key& key : walk.keys) {
        lua_pushnil(lua);
        lua_rawseti(lua, kWalkKeys, key.slot);
    }
    walk.keys.clear();
    walk.next = 0;
    walk.current = 0;
}

/// Gives the table a walk, so that a steady frame allocates nothing.
KeyWalk& attachWalk(lua_State* lua) {
    if (const auto spares = static_cast<lua_Integer>(lua_rawlen(lua, kSpareWalks)); spares > 0) {
        lua_rawgeti(lua, kSpareWalks, spares);
        lua_pushnil(lua);
        lua_rawseti(lua, kSpareWalks, spares);
    } else {
        pushObject(lua, KeyWalk(), 1);
        lua_newtable(lua);
        lua_setiuservalue(lua, -2, 1);
    }

    lua_replace(lua, kWalk);
    lua_getiuservalue(lua, kWalk, 1);
    lua_replace(lua, kWalkKeys);

    lua_pushvalue(lua, kWalkedTable);
    lua_pushvalue(lua, kWalk);
    lua_rawset(lua, kWalks);
    return *static_cast<KeyWalk*>(lua_touserdata(lua, kWalk));
}

void detachWalk(lua_State* lua, KeyWalk& walk) {
    constexpr std::size_t kLargestSpare = 4096;

    clearWalk(lua, walk);
    lua_pushvalue(lua, kWalkedTable);
    lua_pushnil(lua);
    lua_rawset(lua, kWalks);

    if (walk.keys.capacity() <= kLargestSpare) {
        lua_pushvalue(lua, kWalk);
        lua_rawseti(lua, kSpareWalks, static_cast<lua_Integer>(lua_rawlen(lua, kSpareWalks)) + 1);
    }
}

/// Skips the keys that have been cleared meanwhile.
int stepWalk(lua_State* lua, KeyWalk& walk) {
    while (walk.next < walk.keys.size()) {
        walk.current = walk.keys[walk.next++].slot;
        lua_rawgeti(lua, kWalkKeys, walk.current);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, kWalkedTable) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }

    detachWalk(lua, walk);
    lua_pushnil(lua);
    return 1;
}

int startWalk(lua_State* lua, KeyWalk& walk) {
    clearWalk(lua, walk);

    const KeyRank last = rankOf(lua, kLastKey);
    for (lua_pushnil(lua); lua_next(lua, kWalkedTable) != 0;) {
        lua_pop(lua, 1);
        if (const KeyRank rank = rankOf(lua, -1); rank > last) {
            walk.keys.push_back({rank, static_cast<int>(walk.keys.size()) + 1});
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, kWalkKeys, walk.keys.back().slot);
        }
    }

    std::ranges::sort(walk.keys, {}, &KeyWalk::Key::rank);
    return stepWalk(lua, walk);
}

/// Pushes the key and its value, unless the table is empty.
bool pushFirstKey(lua_State* lua) {
    std::optional<KeyRank> least;
    lua_pushnil(lua);
    const int first = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, kWalkedTable) != 0;) {
        lua_pop(lua, 1);
        if (const KeyRank rank = rankOf(lua, -1); !least || rank < *least) {
            least = rank;
            lua_copy(lua, -1, first);
        }
    }

    lua_pushvalue(lua, first);
    return lua_rawget(lua, kWalkedTable) != LUA_TNIL;
}

/// The way through a list, which needs no walk.
bool pushNextIndex(lua_State* lua) {
    const lua_Integer last = lua_isnil(lua, kLastKey) ? 0 : lua_tointeger(lua, kLastKey);
    if ((!lua_isnil(lua, kLastKey) && !isListIndex(lua, kLastKey)) || last == LUA_MAXINTEGER) {
        return false;
    }

    lua_pushinteger(lua, last + 1);
    return lua_rawgeti(lua, kWalkedTable, last + 1) != LUA_TNIL;
}

int nextInOrder(lua_State* lua) {
    luaL_checktype(lua, kWalkedTable, LUA_TTABLE);
    lua_settop(lua, kLastKey);
    lua_pushvalue(lua, kWalkedTable);
    if (lua_rawget(lua, kWalks) == LUA_TNIL) {
        lua_pushnil(lua);
    } else {
        lua_getiuservalue(lua, kWalk, 1);
    }

    auto* walk = static_cast<KeyWalk*>(lua_touserdata(lua, kWalk));
    if (isAt(lua, walk, kLastKey)) {
        return stepWalk(lua, *walk);
    }

    if (pushNextIndex(lua) || (lua_isnil(lua, kLastKey) && pushFirstKey(lua))) {
        // A walk that an earlier loop left at this key knows nothing of what was added since.
        if (isAt(lua, walk, lua_absindex(lua, -2))) {
            walk->current = 0;
        }
        return 2;
    }

    if (lua_isnil(lua, kLastKey)) {
        lua_pushnil(lua);
        return 1;
    }
    return startWalk(lua, walk != nullptr ? *walk : attachWalk(lua));
}

int giveThreeResults(lua_State* /*lua*/, int /*status*/, lua_KContext /*context*/) {
    return 3;
}

/// Its upvalue is `next`.
int pairsInOrder(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, giveThreeResults);
        return 3;
    }

    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

} // namespace

void orderKeys(lua_State* lua) {
    pushSealedMetatable(lua, KeyWalk::kLuaName, {{"__gc", destroyObject<KeyWalk>}});
    lua_pop(lua, 1);

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_newtable(lua);
    lua_pushcclosure(lua, guarded<nextInOrder>, 2);

    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "next");
    lua_pushcclosure(lua, pairsInOrder, 1);
    lua_setglobal(lua, "pairs");
}

} // namespace diorama

#include "engine/script/lua/world_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/values.h"
#include "engine/world/spawn.h"
#include <algorithm>

namespace diorama {
namespace {

constexpr const char* kWorldObject = "diorama.world";
constexpr const char* kSpareCursors = "diorama.spare_cursors";

struct WorldHandle {
    static constexpr const char* kLuaName = "world";
};

/// The state of one loop over `world:each`. It is used again once that loop ends.
struct Cursor {
    static constexpr const char* kLuaName = "cursor";

    std::vector<std::pair<ComponentId, const LiveSet*>> components;
    std::vector<Entity> entities;
    std::size_t next = 0;
    std::uint64_t began = 0;
};

int indexWorld(lua_State* lua) {
    const World& world = Runtime::of(lua).world();
    const std::string_view key = textAt(lua, 2);

    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }

    if (key == "frame") {
        lua_pushinteger(lua, static_cast<lua_Integer>(world.frame()));
    } else if (key == "time" || key == "dt") {
        lua_pushnumber(lua, key == "time" ? world.seconds() : world.frameSeconds());
    } else if (key == "timeScale" || key == "realDt") {
        lua_pushnumber(lua, key == "realDt" ? world.realFrameSeconds() : world.timeScale());
    } else {
        Names members{"frame", "time", "dt", "timeScale", "realDt"};
        for (lua_pushnil(lua); lua_next(lua, lua_upvalueindex(1)) != 0; lua_pop(lua, 1)) {
            members.emplace_back(textAt(lua, -2));
        }
        reject("the world has no '{}'{}", key, thenSuggest(didYouMean(key, members)));
    }
    return 1;
}

int assignToWorld(lua_State* lua) {
    constexpr double kFastestTime = 100;
    if (textAt(lua, 2) != "timeScale") {
        reject("of the world's members, only 'timeScale' can be assigned to");
    }

    const double scale = lua_type(lua, 3) == LUA_TNUMBER ? lua_tonumber(lua, 3) : -1;
    if (std::isnan(scale) || scale < 0 || scale > kFastestTime) {
        reject("timeScale: expected a number from 0 to {}", kFastestTime);
    }
    Runtime::of(lua).worldToChange().setTimeScale(scale);
    return 0;
}

int findEntity(lua_State* lua) {
    checkCalledOnWorld(lua);
    luaL_checktype(lua, 2, LUA_TSTRING);
    Runtime::of(lua).world().noteSearch(textAt(lua, 2));
    pushEntity(lua, Runtime::of(lua).world().findNamed(textAt(lua, 2)));
    return 1;
}

int createFromData(lua_State* lua) {
    checkCalledOnWorld(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);

    const Result<Entity> entity =
        createEntity(Runtime::of(lua).worldToChange(),
                     checkEntityValue(lua, 2, "world:create", Runtime::of(lua).world().schema()));
    if (!entity) {
        reject("world:create: {}", entity.error());
    }
    pushEntity(lua, *entity);
    return 1;
}

int spawnPrefab(lua_State* lua) {
    checkCalledOnWorld(lua);
    luaL_checktype(lua, 2, LUA_TSTRING);
    Value data = instanceOf({}, checkPath(lua, 2)).values();

    if (!lua_isnoneornil(lua, 3)) {
        luaL_checktype(lua, 3, LUA_TTABLE);
        const Value given = checkEntityValue(lua, 3, "world:spawn", Runtime::of(lua).world().schema());
        for (const auto& [key, value] : given.members()) {
            data = data.with(key, value);
        }
    }

    const Result<Entity> entity = createEntity(Runtime::of(lua).worldToChange(), data);
    if (!entity) {
        reject("world:spawn: {}", entity.error());
    }
    pushEntity(lua, *entity);
    return 1;
}

int advanceCursor(lua_State* lua) {
    auto& cursor = checkObject<Cursor>(lua, 1);
    luaL_checkstack(lua, static_cast<int>(cursor.components.size()) + LUA_MINSTACK, nullptr);

    while (cursor.next < cursor.entities.size()) {
        const Entity entity = cursor.entities[cursor.next++];
        if (!std::ranges::all_of(cursor.components, [&](const auto& each) {
                return each.second->liveSince(entity, cursor.began);
            })) {
            continue;
        }

        pushEntity(lua, entity);
        const int handle = lua_gettop(lua);
        for (const auto& [component, set] : cursor.components) {
            pushComponent(lua, handle, component);
        }
        return static_cast<int>(cursor.components.size()) + 1;
    }
    return 0;
}

int releaseCursor(lua_State* lua) {
    selfOf<Cursor>(lua).entities.clear();
    lua_getfield(lua, LUA_REGISTRYINDEX, kSpareCursors);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
    return 0;
}

Cursor& pushCursor(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, kSpareCursors);
    const auto spares = static_cast<lua_Integer>(lua_rawlen(lua, -1));

    if (spares == 0) {
        pushObject(lua, Cursor());
    } else {
        lua_rawgeti(lua, -1, spares);
        lua_pushnil(lua);
        lua_rawseti(lua, -3, spares);
    }

    lua_remove(lua, -2);
    return *static_cast<Cursor*>(lua_touserdata(lua, -1));
}

int eachLive(lua_State* lua) {
    checkCalledOnWorld(lua);
    Runtime& runtime = Runtime::of(lua);
    const Schema& schema = runtime.world().schema();
    const int last = std::max(lua_gettop(lua), 2);
    luaL_checktype(lua, 2, LUA_TSTRING);

    lua_pushcfunction(lua, advanceCursor);
    Cursor& cursor = pushCursor(lua);
    cursor.components.clear();

    for (int index = 2; index <= last; ++index) {
        const ComponentType* type = schema.components.find(textAt(lua, index));
        if (type == nullptr) {
            reject("unknown component '{}'{}", textAt(lua, index),
                   thenSuggest(schema.components.suggestionFor(textAt(lua, index))));
        }
        cursor.components.emplace_back(type->id, &runtime.liveSet(type->id));
    }

    const auto sizeOf = [](const auto& each) { return each.second->entities().size(); };
    const std::span<const Entity> fewest = std::ranges::min(cursor.components, {}, sizeOf).second->entities();
    cursor.entities.assign(fewest.begin(), fewest.end());
    cursor.next = 0;
    cursor.began = runtime.liveClock();
    if (runtime.shuffler) {
        std::ranges::shuffle(cursor.entities, *runtime.shuffler);
    }

    // The fourth value of a `for` is closed when the loop ends, however it ends.
    lua_pushnil(lua);
    lua_pushvalue(lua, -2);
    return 4;
}

} // namespace

void openWorld(lua_State* lua) {
    pushSealedMetatable(lua, Cursor::kLuaName, {{"__gc", destroyObject<Cursor>}, {"__close", releaseCursor}});
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kSpareCursors);

    pushSealedMetatable(lua, WorldHandle::kLuaName, {{"__newindex", guarded<assignToWorld>}});
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kWorldMethods);
    addFunctions(lua, {{"find", guarded<findEntity>},
                       {"create", guarded<createFromData>},
                       {"spawn", guarded<spawnPrefab>},
                       {"each", guarded<eachLive>}});
    lua_pushcclosure(lua, guarded<indexWorld>, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 3);

    pushObject(lua, WorldHandle());
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, kWorldObject);
    lua_setglobal(lua, "world");
}

void pushWorld(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, kWorldObject);
}

void checkCalledOnWorld(lua_State* lua) {
    if (testObject<WorldHandle>(lua, 1) == nullptr) {
        reject("call it with a colon, as in world:find(name)");
    }
}

} // namespace diorama

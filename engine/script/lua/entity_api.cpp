#include "engine/script/lua/entity_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/component_api.h"
#include "engine/script/lua/lua_script.h"
#include "engine/script/lua/values.h"
#include "engine/script/scripts.h"
#include "engine/world/entity_budget.h"
#include "engine/world/remains.h"
#include <algorithm>

namespace diorama {
namespace {

/// Its user values are the table of its components' objects, and its last name.
struct EntityHandle {
    static constexpr const char* kLuaName = "entity";
    static constexpr int kComponents = 1;
    static constexpr int kLastName = 2;

    Entity entity;
};

int pushFlag(lua_State* lua, bool flag) {
    lua_pushboolean(lua, static_cast<int>(flag));
    return 1;
}

[[noreturn]] void rejectMember(const Schema& schema, std::string_view key) {
    NearMiss search(key);
    for (const char* member : kEntityMembers) {
        search.consider(member);
    }
    for (const ComponentType& type : schema.components) {
        search.consider(type.name);
        if (type.field(key) != nullptr) {
            reject("an entity has no '{}'; did you mean '{}.{}'?", key, type.name, key);
        }
    }
    reject("an entity has no '{}'{}", key, thenSuggest(search.suggestion()));
}

int indexEntity(lua_State* lua) {
    lua_pushvalue(lua, 2);
    const int kind = lua_rawget(lua, lua_upvalueindex(1));
    if (kind == LUA_TFUNCTION) {
        return 1;
    }

    const World& world = Runtime::of(lua).world();
    const Entity entity = selfOf<EntityHandle>(lua).entity;
    if (Runtime::of(lua).restraint.entity && kind == LUA_TNUMBER) {
        world.noteRead(entity, static_cast<ComponentId>(lua_tointeger(lua, -1)), nullptr);
    } else if (Runtime::of(lua).restraint.entity) {
        world.noteRead(world.id(entity));
    }
    if (kind == LUA_TNUMBER) {
        pushComponent(lua, 1, static_cast<ComponentId>(lua_tointeger(lua, -1)));
        return 1;
    }

    const std::string_view key = textAt(lua, 2);
    const Remains::Record* last = world.exists(entity) ? nullptr : world.remains().find(entity);
    if (key == "active") {
        return pushFlag(lua, last != nullptr ? last->active : world.active(entity));
    }
    if (key == "activeInHierarchy") {
        if (Runtime::of(lua).restraint.entity) {
            noteReadWithAncestors(world, entity);
        }
        return pushFlag(lua, world.activeInHierarchy(entity));
    }
    if (key == "valid") {
        return pushFlag(lua, world.valid(entity));
    }

    if (key == "parent") {
        pushEntity(lua, last != nullptr ? last->parent : world.parent(entity));
    } else if (key == "id") {
        pushText(lua, last != nullptr ? last->id : world.id(entity));
    } else if (key != "name") {
        rejectMember(world.schema(), key);
    } else if (lua_getiuservalue(lua, 1, EntityHandle::kLastName) == LUA_TNIL) {
        pushText(lua, last != nullptr ? last->name : world.name(entity));
    }
    return 1;
}

int assignToEntity(lua_State* lua) {
    World& world = Runtime::of(lua).worldToChange();
    const Entity entity = selfOf<EntityHandle>(lua).entity;
    const std::string_view key = textAt(lua, 2);

    if (key == "active") {
        world.setActive(entity, checkFlag(lua, 3, key));
    } else if (key == "name") {
        std::string name = luaL_checkstring(lua, 3);
        chargeGrowth(world, entity, world.name(entity).size(), name.size());
        world.setName(entity, std::move(name));
    } else if (key == "parent") {
        const Entity parent = lua_isnil(lua, 3) ? Entity() : checkEntity(lua, 3);
        if (world.valid(entity) && world.isWithin(parent, entity)) {
            reject("'{}' cannot go inside itself", world.label(entity));
        }
        world.setParent(entity, parent);
    } else if (world.schema().components.find(key) != nullptr ||
               std::ranges::count(kEntityMembers, key) > 0) {
        reject("an entity's '{}' cannot be assigned to", key);
    } else {
        rejectMember(world.schema(), key);
    }
    return 0;
}

int compareEntities(lua_State* lua) {
    return pushFlag(lua, testEntity(lua, 1) == testEntity(lua, 2));
}

int describeEntity(lua_State* lua) {
    const World& world = Runtime::of(lua).world();
    const Entity entity = selfOf<EntityHandle>(lua).entity;
    pushText(lua, world.valid(entity) ? fmt::format("entity '{}'", world.label(entity)) : "destroyed entity");
    return 1;
}

int destroyEntity(lua_State* lua) {
    Runtime::of(lua).worldToChange().destroy(checkEntity(lua, 1));
    return 0;
}

int listChildren(lua_State* lua) {
    const World& world = Runtime::of(lua).world();
    const Entity entity = checkEntity(lua, 1);

    world.noteChildrenRead(entity);

    lua_newtable(lua);
    lua_Integer count = 0;
    for (Entity child = world.firstChild(entity); child; child = world.nextSibling(child)) {
        pushEntity(lua, child);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int listScripts(lua_State* lua) {
    const Scripts* scripts = Runtime::of(lua).world().system<Scripts>();
    const Entity entity = checkEntity(lua, 1);

    lua_newtable(lua);
    lua_Integer count = 0;
    if (scripts != nullptr) {
        for (const auto& script : scripts->on(entity)) {
            if (auto* written = dynamic_cast<LuaScript*>(script.get())) {
                written->pushSelf(lua);
                lua_rawseti(lua, -2, ++count);
            }
        }
    }
    return 1;
}

int addScript(lua_State* lua) {
    auto* scripts = Runtime::of(lua).worldToChange().system<Scripts>();
    if (scripts == nullptr) {
        reject("the project does not allow the policy 'script'");
    }

    const Entity entity = checkEntity(lua, 1);
    const std::string source = checkPath(lua, 2);
    const Result<Script*> script = scripts->add(entity, source, checkValue(lua, 3, "properties"));
    if (!script) {
        reject("{}", script.error());
    }

    if (auto* written = dynamic_cast<LuaScript*>(*script)) {
        written->pushSelf(lua);
    } else if (auto* type =
                   dynamic_cast<LuaClass*>(*script == nullptr ? scripts->classOf(source) : nullptr)) {
        type->pushNewSelf(lua, 1);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

/// The object is made once, so that a frame which reads a component allocates nothing.
void pushComponentOf(lua_State* lua, int handle, ComponentId component) {
    if (lua_getiuservalue(lua, handle, EntityHandle::kComponents) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, handle, EntityHandle::kComponents);
    }

    if (lua_rawgeti(lua, -1, component + 1) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushNewComponent(lua, static_cast<EntityHandle*>(lua_touserdata(lua, handle))->entity, component);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, component + 1);
    }
    lua_remove(lua, -2);
}

} // namespace

void openEntities(lua_State* lua) {
    pushSealedMetatable(
        lua, EntityHandle::kLuaName,
        {{"__newindex", guarded<assignToEntity>}, {"__eq", compareEntities}, {"__tostring", describeEntity}});

    Runtime::of(lua).entityMetatable = lua_topointer(lua, -1);

    // The same table gives each component's id, so that one look-up serves both.
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kEntityMethods);
    addFunctions(lua, {{"destroy", guarded<destroyEntity>},
                       {"children", listChildren},
                       {"scripts", guarded<listScripts>},
                       {"addScript", guarded<addScript>}});
    for (const ComponentType& type : Runtime::of(lua).world().schema().components) {
        lua_pushinteger(lua, type.id);
        lua_setfield(lua, -2, type.name.c_str());
    }

    lua_pushcclosure(lua, guarded<indexEntity>, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

void pushEntity(lua_State* lua, Entity entity) {
    if (!entity) {
        lua_pushnil(lua);
        return;
    }

    const Runtime& runtime = Runtime::of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, runtime.entityTable);

    if (lua_rawgeti(lua, -1, entity.index) == LUA_TNIL ||
        static_cast<EntityHandle*>(lua_touserdata(lua, -1))->entity != entity) {
        lua_pop(lua, 1);
        pushObject(lua, EntityHandle{entity}, 2);
        if (runtime.world().exists(entity)) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, entity.index);
        }
    }
    lua_remove(lua, -2);
}

void pushComponent(lua_State* lua, int handle, ComponentId component) {
    const World& world = Runtime::of(lua).world();
    const Entity entity = static_cast<EntityHandle*>(lua_touserdata(lua, handle))->entity;

    // An entity that is long gone seems to have every component, so that writing to one is no error.
    const bool isKnown = world.exists(entity) || world.remains().find(entity) != nullptr;
    if (isKnown && world.lastData(entity, component) == nullptr) {
        lua_pushnil(lua);
    } else {
        pushComponentOf(lua, lua_absindex(lua, handle), component);
    }
}

void pushScriptOf(lua_State* lua, Entity entity, const std::string& source) {
    if (const Scripts* scripts = Runtime::of(lua).world().system<Scripts>()) {
        for (const auto& script : scripts->on(entity)) {
            if (auto* written = dynamic_cast<LuaScript*>(script.get());
                written != nullptr && written->isFrom(source)) {
                written->pushSelf(lua);
                return;
            }
        }
    }
    lua_pushnil(lua);
}

void noteReadWithAncestors(const World& world, Entity entity) {
    for (; entity; entity = world.parent(entity)) {
        world.noteRead(world.id(entity));
    }
}

std::optional<Entity> testEntity(lua_State* lua, int index) {
    const auto* handle = testObject<EntityHandle>(lua, index);
    return handle != nullptr ? std::optional(handle->entity) : std::nullopt;
}

Entity checkEntity(lua_State* lua, int index) {
    if (const void* object = lua_touserdata(lua, index);
        object != nullptr && lua_getmetatable(lua, index) != 0) {
        const bool isEntity = lua_topointer(lua, -1) == Runtime::of(lua).entityMetatable;
        lua_pop(lua, 1);
        if (isEntity) {
            return static_cast<const EntityHandle*>(object)->entity;
        }
    }

    return checkObject<EntityHandle>(lua, index).entity;
}

void forgetEntity(lua_State* lua, Entity entity) {
    const Runtime& runtime = Runtime::of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, runtime.entityTable);

    if (lua_rawgeti(lua, -1, entity.index) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawseti(lua, -3, entity.index);
        pushText(lua, runtime.world().name(entity));
        lua_setiuservalue(lua, -2, EntityHandle::kLastName);
    }
    lua_pop(lua, 2);
}

void chargeGrowth(World& world, Entity entity, std::size_t oldBytes, std::size_t newBytes) {
    if (newBytes > oldBytes) {
        insist(world.entityBudget().checkRoomFor(newBytes - oldBytes));
    }
    if (world.valid(entity)) {
        world.entityBudget().charge(entity, static_cast<std::ptrdiff_t>(newBytes - oldBytes));
    }
}

} // namespace diorama

#include "editor/scripting/editor_lua.h"
#include "editor/source/operations.h"
#include "editor/source/text.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/values.h"
#include "engine/world/spawn.h"
#include <algorithm>

namespace diorama {
namespace {

EntitySource& sourceOf(lua_State* lua) {
    return EditorLua::of(lua).controls.source();
}

template <lua_CFunction Command>
int changeAndReport(lua_State* lua) {
    const int results = Command(lua);
    EditorLua::of(lua).afterCommand();
    return results;
}

template <lua_CFunction Command>
constexpr lua_CFunction changing = guarded<changeAndReport<Command>>;

std::string checkId(lua_State* lua, int index) {
    std::string id = luaL_checkstring(lua, index);
    if (!sourceOf(lua).world().find(id)) {
        reject("there is no entity with the id '{}'; editor.find(name) gives an id", id);
    }
    return id;
}

std::string optionalId(lua_State* lua, int index) {
    return lua_isnoneornil(lua, index) ? std::string() : checkId(lua, index);
}

int giveIds(lua_State* lua, const Ids& ids) {
    pushValue(lua, Value::texts(ids));
    return 1;
}

/// "light.enabled" as a path. Throws if it leads nowhere in that entity.
Path checkKey(lua_State* lua, const SceneEntity& entity) {
    const World& world = sourceOf(lua).world();
    const std::string key = luaL_checkstring(lua, 2);
    if (key == "name" || key == "active" || key == "policies" || key == kNoteKey) {
        return {key};
    }

    Path path{kComponentsKey};
    for (const QString& step : toQt(key).split('.')) {
        path.push_back(step.toStdString());
    }

    const ComponentType* type = world.schema().authored(path[1]);
    if (type == nullptr) {
        reject("unknown component '{}'{}", path[1],
               thenSuggest(world.schema().components.suggestionFor(path[1])));
    }
    if (type->isList() && path.size() > 2 && !entity.get(PathView(path).first(3))) {
        reject("'{}' has no item with the key '{}'", type->name, path[2]);
    }

    const std::size_t owner = type->isList() ? 3 : 2;
    const bool isFlag =
        path.size() == owner + 1 && path.back() == kEnabledKey && (type->switchable || type->isList());
    if (path.size() > owner && !isFlag && !world.fieldAt(path, entity.components) && !entity.get(path)) {
        reject("there is no field '{}'{}", key, thenSuggest(type->suggestField(path.back())));
    }
    return path;
}

/// Refuses what would give the entity an error that it does not have yet.
void checkChange(const World& world, const SceneEntity& before, const SceneEntity& after) {
    const auto errorsOf = [&](const SceneEntity& entity) {
        Names errors;
        for (const Diagnostic& problem : checkAlone(world, entity)) {
            if (problem.severity == Severity::Error) {
                errors.push_back(problem.explanation());
            }
        }
        return errors;
    };

    const Names known = errorsOf(before);
    for (const std::string& error : errorsOf(after)) {
        if (std::ranges::count(known, error) == 0) {
            reject("{}", error);
        }
    }
}

int findByName(lua_State* lua) {
    const World& world = sourceOf(lua).world();
    const Entity entity = world.findNamed(luaL_checkstring(lua, 1));
    pushValue(lua, entity ? Value(world.id(entity)) : Value());
    return 1;
}

int listChildIds(lua_State* lua) {
    const World& world = sourceOf(lua).world();
    Ids ids;
    for (Entity child = world.firstChild(world.find(optionalId(lua, 1))); child;
         child = world.nextSibling(child)) {
        ids.push_back(world.id(child));
    }
    return giveIds(lua, ids);
}

int getValue(lua_State* lua) {
    const EntitySource& source = sourceOf(lua);
    const SceneEntity entity = source.authored(checkId(lua, 1));

    if (textAt(lua, 2) == "parent") {
        const Entity parent = source.world().parent(source.world().find(entity.id));
        pushValue(lua, parent ? Value(source.world().id(parent)) : Value());
        return 1;
    }

    const Path path = checkKey(lua, entity);
    Value value = source.valueAt(entity.id, path).value;
    if (value.isNull() && (path.back() == "active" || path.back() == kEnabledKey)) {
        value = true;
    } else if (value.isNull() && path.size() == 1) {
        value = path.front() == "name" ? Value("") : Value::list({});
    }
    pushValue(lua, value);
    return 1;
}

int setValue(lua_State* lua) {
    EntitySource& source = sourceOf(lua);
    const SceneEntity before = source.authored(checkId(lua, 1));
    const Path path = checkKey(lua, before);

    const Value given = checkValue(lua, 3, pathText(path));
    const bool emptiesPolicies = path == Path{"policies"} && given.isNull() && lua_istable(lua, 3);
    const Value value = emptiesPolicies ? Value::list({}) : given;
    const bool isFlag = path == Path{"active"} || path.back() == kEnabledKey;
    const SetValue edit{before.id, path,
                        value.isNull()
                            ? std::nullopt
                            : (isFlag && value.isBool() ? flagValue(before.id, value.flag()) : value)};

    SceneEntity after = before;
    after.set(path, edit.value);
    checkChange(source.world(), before, after);
    insist(source.submit({QObject::tr("Set %1").arg(toQt(pathText(path))), {edit}}));
    return 0;
}

int createFromTable(lua_State* lua) {
    EntitySource& source = sourceOf(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    const Value data = checkValue(lua, 1, "editor.create");

    lua_getfield(lua, 1, "parent");
    PlacedEntity placed{{.id = source.newId()}, optionalId(lua, lua_gettop(lua))};
    for (const auto& [key, value] : data.members()) {
        if (key == kPrefabKey || key == kOverridesKey || key == kNoteKey) {
            placed.entity.set(Path{key}, value);
        } else if (key != "parent" && !placed.entity.adopt(key, value)) {
            reject(
                "editor.create takes name, parent, active, policies, components, note, prefab and overrides, "
                "but '{}' is {}",
                key, describe(value));
        }
    }

    checkChange(source.world(), {}, placed.entity);
    insist(
        source.submit({QObject::tr("Create %1").arg(toQt(placed.entity.label())), {InsertEntity{{placed}}}}));
    pushText(lua, placed.entity.id);
    return 1;
}

int reparentEntity(lua_State* lua) {
    const World& world = sourceOf(lua).world();
    const std::string id = checkId(lua, 1);
    const std::string parent = optionalId(lua, 2);
    if (world.isWithin(world.find(parent), world.find(id))) {
        reject("'{}' cannot go inside itself", world.label(world.find(id)));
    }

    insist(Operations(sourceOf(lua)).move({id}, parent, {}));
    return 0;
}

int duplicateEntity(lua_State* lua) {
    Operations(sourceOf(lua)).duplicate({checkId(lua, 1)});
    pushText(lua, sourceOf(lua).current());
    return 1;
}

int deleteEntity(lua_State* lua) {
    insist(Operations(sourceOf(lua)).remove({checkId(lua, 1)}));
    return 0;
}

int selectEntities(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);

    Ids ids;
    for (lua_Integer place = 1; lua_rawgeti(lua, 1, place) != LUA_TNIL; ++place) {
        ids.push_back(checkId(lua, lua_gettop(lua)));
        lua_pop(lua, 1);
    }
    sourceOf(lua).select(std::move(ids));
    return 0;
}

int listSelection(lua_State* lua) {
    return giveIds(lua, sourceOf(lua).selection());
}

} // namespace

void addEntityCommands(lua_State* lua) {
    addFunctions(lua, {{"find", guarded<findByName>},
                       {"children", guarded<listChildIds>},
                       {"get", guarded<getValue>},
                       {"selection", guarded<listSelection>},
                       {"set", changing<setValue>},
                       {"create", changing<createFromTable>},
                       {"reparent", changing<reparentEntity>},
                       {"duplicate", changing<duplicateEntity>},
                       {"delete", changing<deleteEntity>},
                       {"select", changing<selectEntities>}});
}

} // namespace diorama

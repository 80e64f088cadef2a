#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/model/text.h"
#include "editor/scripting/editor_lua.h"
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
    if (const char* where = EditorLua::of(lua).readOnlyWhere) {
        reject("the scene cannot be changed {}", where);
    }

    const int results = Command(lua);
    EditorLua::of(lua).afterCommand();
    return results;
}

template <lua_CFunction Command>
constexpr lua_CFunction changing = guarded<changeAndReport<Command>>;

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

/// Among items with keys, one without would be known by its place, and so could take another's overrides.
Value withNewItemsKeyed(const Value& list, EntitySource& source) {
    const auto hasKey = [](const Value& item) { return item["key"].isText(); };
    if (std::ranges::none_of(list.items(), hasKey)) {
        return list;
    }

    std::vector<Value> items;
    for (const Value& item : list.items()) {
        items.push_back(
            hasKey(item) || !item.isObject() ? item : item.with("key", ValueOperations(source).newItemKey()));
    }
    return Value::list(std::move(items));
}

int setValue(lua_State* lua) {
    EntitySource& source = sourceOf(lua);
    const SceneEntity before = source.authored(checkId(lua, 1));
    const Path path = checkKey(lua, before);

    const Value given =
        withNewItemsKeyed(checkEntityValue(lua, 3, pathText(path), source.world().schema(), path), source);
    const bool emptiesPolicies = path == Path{"policies"} && given.isNull() && lua_istable(lua, 3);
    const Value value = emptiesPolicies ? Value::list({}) : given;
    const bool isFlag = path == Path{"active"} || path.back() == kEnabledKey;
    const SetValue edit{before.id, path,
                        value.isNull()
                            ? std::nullopt
                            : (isFlag && value.isBool() ? flagValue(before.id, value.flag()) : value)};

    SceneEntity after = before;
    const Path list = writeOutLists(source.world(), after, path);
    after.set(path, edit.value);
    checkChange(source.world(), before, after);
    insist(source.submit({QObject::tr("Set %1").arg(toQt(pathText(path))),
                          {list.empty() ? edit : SetValue{before.id, list, after.get(list)}}}));
    return 0;
}

/// Whatever order their keys are in, and whether or not what saving leaves out is there.
bool meansTheSame(const Value& a, const Value& b, bool isOverride) {
    if (a.isList() && b.isList()) {
        return std::ranges::equal(a.items(), b.items(), [&](const Value& one, const Value& other) {
            return meansTheSame(one, other, isOverride);
        });
    }
    if (!a.isObject() && !b.isObject()) {
        return a == b;
    }

    const auto isWithin = [&](const Value& one, const Value& other) {
        return (one.isObject() || one.isNull()) &&
               std::ranges::all_of(one.members(), [&](const Member& member) {
                   const bool isImplied = !isOverride && member.key == kEnabledKey && member.value.flag() &&
                                          other[member.key].isNull();
                   return isImplied || meansTheSame(member.value, other[member.key], isOverride);
               });
    };
    return isWithin(a, b) && isWithin(b, a);
}

/// What makes the entity of that id into the one that is wanted. Its children stay.
Edits editsToMatch(const EntitySource& source, const PlacedEntity& wanted) {
    const std::string& id = wanted.entity.id;
    const SceneEntity present = source.authored(id);

    Edits edits;
    for (const char* key :
         {"name", "active", kPrefabKey, "policies", kComponentsKey, kOverridesKey, kNoteKey}) {
        const Path path{key};
        if (!meansTheSame(present.get(path).value_or(Value()), wanted.entity.get(path).value_or(Value()),
                          path == Path{kOverridesKey})) {
            edits.emplace_back(SetValue{id, path, wanted.entity.get(path)});
        }
    }
    if (const World& world = source.world(); world.id(world.parent(world.find(id))) != wanted.parent) {
        edits.emplace_back(MoveEntity{id, wanted.parent});
    }
    return edits;
}

int createFromTable(lua_State* lua) {
    EntitySource& source = sourceOf(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    const Value data = checkEntityValue(lua, 1, "editor.create", source.world().schema());

    lua_getfield(lua, 1, "parent");
    PlacedEntity placed{{.id = source.newId()}, optionalId(lua, lua_gettop(lua))};
    for (const auto& [key, value] : data.members()) {
        if (key == "id") {
            if (value.text().empty() || isMemberId(value.text())) {
                reject("an id is text without a slash, but this one is {}", describe(value));
            }
            placed.entity.id = value.text();
        } else if (key == kPrefabKey || key == kOverridesKey || key == kNoteKey) {
            placed.entity.set(Path{key}, value);
        } else if (key != "parent" && !placed.entity.adopt(key, value)) {
            reject("editor.create takes id, name, parent, active, policies, components, note, prefab and "
                   "overrides, but '{}' is {}",
                   key, describe(value));
        }
    }

    checkChange(source.world(), {}, placed.entity);
    const QString label = toQt(placed.entity.label());
    if (source.world().find(placed.entity.id)) {
        insist(source.submit({QObject::tr("Update %1").arg(label), editsToMatch(source, placed)}));
    } else {
        insist(source.submit({QObject::tr("Create %1").arg(label), {InsertEntity{{placed}}}}));
    }
    EditorLua::of(lua).created.insert(placed.entity.id);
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
    pushValue(lua, Value::texts(sourceOf(lua).selection()));
    return 1;
}

int runAsOneStep(lua_State* lua) {
    const QString label = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);

    UndoGroup group(EditorLua::of(lua), label);
    lua_call(lua, 0, LUA_MULTRET);
    group.keep();
    return lua_gettop(lua) - 1;
}

} // namespace

void addEntityCommands(lua_State* lua) {
    addSceneQueries(lua);
    addFunctions(lua, {{"selection", guarded<listSelection>},
                       {"set", changing<setValue>},
                       {"create", changing<createFromTable>},
                       {"reparent", changing<reparentEntity>},
                       {"duplicate", changing<duplicateEntity>},
                       {"delete", changing<deleteEntity>},
                       {"select", changing<selectEntities>},
                       {"group", changing<runAsOneStep>}});
}

} // namespace diorama

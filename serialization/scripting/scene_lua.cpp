#include "serialization/scripting/scene_lua.h"

#include "engine/render/picking.h"
#include "engine/scene/diff.h"
#include "engine/scene/instance.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/values.h"
#include "engine/spatial/placements.h"
#include <fmt/ranges.h>

namespace diorama {
namespace {

int giveIds(lua_State* lua, const Names& ids) {
    pushValue(lua, Value::texts(ids));
    return 1;
}

Value writtenOrDefault(const World& world, const SceneEntity& entity, const Path& path) {
    const std::shared_ptr<const Field> field = world.fieldAt(path, entity.components);
    if (Value written = entity.get(path).value_or(Value()); !written.isNull() || field == nullptr) {
        return written;
    }
    return field->standIn ? field->standIn(world, world.find(entity.id)) : field->encode(field->initial);
}

int findByName(lua_State* lua) {
    const World& world = SceneLua::of(lua).world();
    const Entity entity = world.findNamed(luaL_checkstring(lua, 1));
    pushValue(lua, entity ? Value(world.id(entity)) : Value());
    return 1;
}

int listChildIds(lua_State* lua) {
    const World& world = SceneLua::of(lua).world();
    Names ids;
    for (Entity child = world.firstChild(world.find(optionalId(lua, 1))); child;
         child = world.nextSibling(child)) {
        ids.push_back(world.id(child));
    }
    return giveIds(lua, ids);
}

/// So that each item stays the same one when a script sets the list again in another order.
Value withKeysWritten(const Value& list) {
    std::vector<Value> items;
    for (const Value& item : list.items()) {
        items.push_back(item.isObject() ? item.with("key", itemKey(item, items.size())) : item);
    }
    return list.isList() ? Value::list(std::move(items)) : list;
}

int getValue(lua_State* lua) {
    const SceneLua& source = SceneLua::of(lua);
    SceneEntity entity = source.authored(checkId(lua, 1));

    if (textAt(lua, 2) == "parent") {
        const Entity parent = source.world().parent(source.world().find(entity.id));
        pushValue(lua, parent ? Value(source.world().id(parent)) : Value());
        return 1;
    }

    const Path path = checkKey(lua, entity);
    writeOutLists(source.world(), entity, path);
    Value value = writtenOrDefault(source.world(), entity, path);
    if (value.isNull() && (path.back() == "active" || path.back() == kEnabledKey)) {
        value = true;
    } else if (value.isNull() && path.size() == 1) {
        value = path.front() == "name" ? Value("") : Value::list({});
    }

    const Field* field = source.world().schema().fieldAt(path);
    pushValue(lua, field != nullptr && field->isList() ? withKeysWritten(value) : value);
    return 1;
}

int hasEntityId(lua_State* lua) {
    lua_pushboolean(lua, SceneLua::of(lua).world().find(luaL_checkstring(lua, 1)) ? 1 : 0);
    return 1;
}

int listEntityIds(lua_State* lua) {
    const World& world = SceneLua::of(lua).world();
    const std::string name = luaL_optstring(lua, 1, "");
    const Policy* policy = world.schema().policies.find(name);
    if (policy == nullptr && !name.empty()) {
        reject("unknown policy '{}'{}", name, thenSuggest(world.schema().policies.suggestionFor(name)));
    }

    Names ids;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (policy == nullptr || world.recipe(entity).has(*policy)) {
            ids.push_back(world.id(entity));
        }
    }
    return giveIds(lua, ids);
}

int getWorldPosition(lua_State* lua) {
    const World& world = SceneLua::of(lua).world();
    pushValue(lua, pointValue(worldMatrixOf(world, world.find(checkId(lua, 1)))[3]));
    return 1;
}

int castRayAtMeshes(lua_State* lua) {
    const World& world = SceneLua::of(lua).world();
    const glm::vec3 origin = checkPoint(checkValue(lua, 1, "origin"), "origin");
    const glm::vec3 direction = checkPoint(checkValue(lua, 2, "direction"), "direction");
    if (glm::length(direction) == 0) {
        reject("direction: it must not be zero");
    }

    const double reach = luaL_optnumber(lua, 3, INFINITY);
    const Entity ignored = world.find(optionalId(lua, 4));
    const Ray ray{origin, glm::normalize(direction)};
    const auto hit = pickSurface(world, ray, [&](Entity entity) { return world.isWithin(entity, ignored); });
    if (!hit || hit->distance > reach) {
        lua_pushnil(lua);
        return 1;
    }

    pushText(lua, world.id(hit->entity));
    pushValue(lua, pointValue(ray.origin + ray.direction * hit->distance));
    pushValue(lua, pointValue(hit->normal));
    pushValue(lua, hit->distance);
    return 4;
}

} // namespace

std::string checkId(lua_State* lua, int index) {
    std::string id = luaL_checkstring(lua, index);
    if (!SceneLua::of(lua).world().find(id)) {
        reject("there is no entity with the id '{}'; editor.find(name) gives an id", id);
    }
    return id;
}

std::string optionalId(lua_State* lua, int index) {
    return lua_isnoneornil(lua, index) ? std::string() : checkId(lua, index);
}

Path checkKey(lua_State* lua, const SceneEntity& entity) {
    const World& world = SceneLua::of(lua).world();
    const std::string key = luaL_checkstring(lua, 2);
    if (key == "name" || key == "active" || key == "policies" || key == kNoteKey) {
        return {key};
    }

    Path path{kComponentsKey};
    for (std::size_t start = 0; start <= key.size(); start += path.back().size() + 1) {
        path.push_back(key.substr(start, key.find('.', start) - start));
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

Path writeOutLists(const World& world, SceneEntity& entity, const Path& path) {
    Path outermost;
    for (Path list; list.size() + 1 < path.size();) {
        list.push_back(path[list.size()]);
        const std::shared_ptr<const Field> field = world.fieldAt(list, entity.components);
        if (!field || !field->isList()) {
            continue;
        }

        if (!entity.get(list).value_or(Value()).isList()) {
            entity.set(list, field->encode(field->initial));
            if (outermost.empty()) {
                outermost = list;
            }
        }
        if (!findItem(*entity.get(list), path[list.size()])) {
            reject("'{}' has no item with the key '{}'; its keys are: {}", pathText(list), path[list.size()],
                   fmt::join(stepsOf(entity.get(list)), ", "));
        }
    }
    return outermost;
}

glm::vec3 checkPoint(const Value& value, std::string_view name) {
    const Field field{{}, {}, FieldType::Vec3};
    const auto point = field.decode(value.isNull() ? Value::list({}) : value);
    if (!point) {
        reject("{}: {}", name, point.error().explanation());
    }
    return std::get<glm::vec3>(*point);
}

Value pointValue(const glm::vec3& point) {
    // To a tenth of a millimetre, so that what a script saves has no noise in it.
    const glm::dvec3 rounded = glm::round(glm::dvec3(point) * 1e4) / 1e4 + 0.0;
    return Value::list({rounded.x, rounded.y, rounded.z});
}

void addSceneQueries(lua_State* lua) {
    addFunctions(lua, {{"find", guarded<findByName>},
                       {"exists", guarded<hasEntityId>},
                       {"children", guarded<listChildIds>},
                       {"entities", guarded<listEntityIds>},
                       {"get", guarded<getValue>},
                       {"worldPosition", guarded<getWorldPosition>},
                       {"raycast", guarded<castRayAtMeshes>}});
}

} // namespace diorama

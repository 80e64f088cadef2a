#include "engine/script/lua/component_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/typed_values.h"
#include "engine/script/lua/values.h"
#include "engine/script/scripts.h"
#include "engine/world/remains.h"
#include <algorithm>

namespace diorama {
namespace {

struct ComponentHandle {
    static constexpr const char* kLuaName = "component";

    Entity entity;
    const ComponentType* type;
};

struct ItemHandle {
    static constexpr const char* kLuaName = "item";

    Entity entity;
    const ComponentType* type;
    std::shared_ptr<ListItem> item;
};

const Field& fieldNamed(const ComponentType& type, std::string_view key, bool ofItem = false) {
    if (type.isList() && !ofItem) {
        reject("'{0}' is a list, whose items have the fields: {0}[1].{1}", type.name, key);
    }
    if (const Field* field = type.field(key)) {
        return *field;
    }
    reject("'{}' has no field '{}'{}", type.name, key, thenSuggest(type.suggestField(key)));
}

bool wasLastEnabled(const World& world, Entity entity, ComponentId component) {
    const Remains::Component* last = world.valid(entity) ? nullptr : world.remains().find(entity, component);
    return last != nullptr ? last->enabled : world.enabled(entity, component);
}

std::span<const std::shared_ptr<ListItem>> lastItems(const World& world, Entity entity,
                                                     const ComponentType& type) {
    const auto* list =
        type.isList() ? static_cast<const ItemList*>(world.lastData(entity, type.id)) : nullptr;
    return list != nullptr ? list->items : std::span<const std::shared_ptr<ListItem>>();
}

/// Only text and groups differ in size from one value to the next.
void chargeForField(World& world, Entity entity, const Field& field, const void* holder,
                    const FieldValue& value) {
    const bool canGrow = std::holds_alternative<std::string>(value) || std::holds_alternative<Value>(value) ||
                         std::holds_alternative<EntityRef>(value);
    if (canGrow && holder != nullptr) {
        chargeGrowth(world, entity, memoryOf(field.encode(field.get(holder))), memoryOf(field.encode(value)));
    }
}

/// A new value can make an init transform fail, which nothing else would tell.
void warnOfFailures(lua_State* lua, World& world, Entity entity) {
    for (Diagnostic& failure : world.initFailures(entity)) {
        const Diagnostic place = Runtime::of(lua).place(lua);
        failure.severity = Severity::Warning;
        failure.file = place.file;
        failure.line = place.line;
        failure.column = place.column;
        world.report(failure);
    }
}

FieldValue checkAssigned(lua_State* lua, const ComponentType& type, const Field& field, int index = 3) {
    Result<FieldValue> value = readFieldValue(lua, index, field);
    if (!value) {
        reject("{}.{}: {}", type.name, field.name, value.error());
    }
    return std::move(*value);
}

void assignField(lua_State* lua, Entity entity, const ComponentType& type, const Field& field,
                 FieldValue value) {
    const Runtime& runtime = Runtime::of(lua);
    chargeForField(runtime.world(), entity, field, runtime.world().data(entity, type.id), value);

    const Runtime::Restraint& restraint = runtime.restraint;
    if (restraint.entity == entity && std::ranges::count(restraint.outputs, type.id) > 0) {
        runtime.world().setOutput(entity, type.id, field, std::move(value));
    } else {
        runtime.worldToChange().setField(entity, type.id, field, std::move(value));
        warnOfFailures(lua, runtime.world(), entity);
    }
}

/// What a script has changed within the table goes into the component, unless that was assigned to since.
void takeBackTable(lua_State* lua, Entity entity, const ComponentType& type, const Field& field) {
    Runtime& runtime = Runtime::of(lua);
    const auto held = runtime.loans.extract({entity, &field});
    const void* data = runtime.world().data(entity, type.id);
    if (!held || data == nullptr || field.get(data) != held.mapped().given) {
        return;
    }

    lua_rawgeti(lua, LUA_REGISTRYINDEX, *held.mapped().table);
    if (readValue(lua, -1, EmptyTable::IsList) != held.mapped().asRead) {
        assignField(lua, entity, type, field, checkAssigned(lua, type, field, lua_gettop(lua)));
    }
}

void lendTable(lua_State* lua, Entity entity, const ComponentType& type, const Field& field,
               const FieldValue& value) {
    Runtime& runtime = Runtime::of(lua);
    const auto known = runtime.loans.find({entity, &field});
    if (known != runtime.loans.end() && known->second.given == value) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *known->second.table);
        return;
    }

    pushFieldValue(lua, field, value);
    lua_pushvalue(lua, -1);
    Result<Value> asRead = readValue(lua, -1, EmptyTable::IsList);
    runtime.loans[{entity, &field}] = {value, std::move(asRead), runtime.keep(lua)};
    runtime.atEndOfCall(
        [entity, &type, &field](lua_State* later) { takeBackTable(later, entity, type, field); });
}

int indexComponent(lua_State* lua) {
    const World& world = Runtime::of(lua).world();
    const auto [entity, type] = selfOf<ComponentHandle>(lua);
    const std::string_view key = textAt(lua, 2);

    if (Runtime::of(lua).restraint.entity) {
        if (const Field* field = type->isList() ? nullptr : type->field(key)) {
            world.noteRead(entity, type->id, field);
        } else {
            world.noteRead(world.id(entity), type->id);
        }
        if (key == "live") {
            noteReadWithAncestors(world, entity);
        }
    }

    if (key == kEnabledKey || key == "live") {
        lua_pushboolean(lua, static_cast<int>(key == "live" ? world.live(entity, type->id)
                                                            : wasLastEnabled(world, entity, type->id)));
        return 1;
    }

    if (type->isList() && lua_isinteger(lua, 2) != 0) {
        const auto items = lastItems(world, entity, *type);
        const lua_Integer place = lua_tointeger(lua, 2);
        if (place >= 1 && place <= std::ssize(items)) {
            pushObject(lua, ItemHandle{entity, type, items[static_cast<std::size_t>(place - 1)]});
        } else {
            lua_pushnil(lua);
        }
        return 1;
    }

    const Field& field = fieldNamed(*type, key);
    const void* data = world.lastData(entity, type->id);
    if (data != nullptr && (field.parts || field.type == FieldType::Table)) {
        lendTable(lua, entity, *type, field, field.get(data));
    } else {
        pushFieldValue(lua, field, data != nullptr ? field.get(data) : field.initial);
    }
    return 1;
}

int assignToComponent(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    const auto [entity, type] = selfOf<ComponentHandle>(lua);
    const std::string_view key = textAt(lua, 2);

    if (key == kEnabledKey && type->switchable) {
        runtime.worldToChange().setEnabled(entity, type->id, checkFlag(lua, 3, key));
        return 0;
    }
    if (key == kEnabledKey || key == "live" || (type->derived && !type->isFromPlugin())) {
        reject("{}.{} cannot be assigned to", type->name, key);
    }

    const Field& field = fieldNamed(*type, key);
    assignField(lua, entity, *type, field, checkAssigned(lua, *type, field));
    return 0;
}

int countItems(lua_State* lua) {
    const auto [entity, type] = selfOf<ComponentHandle>(lua);
    const World& world = Runtime::of(lua).world();
    world.noteRead(world.id(entity), type->id);
    lua_pushinteger(lua, std::ssize(lastItems(world, entity, *type)));
    return 1;
}

/// `entity:script(path)` calls what `entity.script` gives.
int callComponent(lua_State* lua) {
    if (const ComponentType& type = *selfOf<ComponentHandle>(lua).type;
        type.cppType != typeid(ListOf<ScriptSlot>)) {
        reject("'{}' is a component, which cannot be called", type.name);
    }
    pushScriptOf(lua, checkEntity(lua, 2), checkPath(lua, 3));
    return 1;
}

/// The same on an entity without scripts, where that is nil. Any other call of nil is the usual error.
int callNil(lua_State* lua) {
    lua_Debug call{};
    if (lua_getstack(lua, 0, &call) == 0 || lua_getinfo(lua, "n", &call) == 0 || call.name == nullptr) {
        reject("attempt to call a nil value");
    }
    if (std::string_view(call.name) != "script" || !testEntity(lua, 2)) {
        reject("attempt to call a nil value ({} '{}')", call.namewhat, call.name);
    }
    lua_pushnil(lua);
    return 1;
}

int releaseItem(lua_State* lua) {
    selfOf<ItemHandle>(lua).item.reset();
    return 0;
}

/// A script's finaliser can come after the handle's own.
ListItem& checkItem(const ItemHandle& handle) {
    return handle.item ? *handle.item : throw std::invalid_argument("the item is gone");
}

int indexItem(lua_State* lua) {
    const auto& handle = selfOf<ItemHandle>(lua);
    const std::string_view key = textAt(lua, 2);

    if (key == kEnabledKey || key == "live") {
        lua_pushboolean(lua, static_cast<int>(checkItem(handle).enabled &&
                                              (key != "live" ||
                                               Runtime::of(lua).world().activeInHierarchy(handle.entity))));
    } else {
        const Field& field = fieldNamed(*handle.type, key, true);
        pushFieldValue(lua, field, field.get(checkItem(handle).data()));
    }
    return 1;
}

int assignToItem(lua_State* lua) {
    const auto& handle = selfOf<ItemHandle>(lua);
    const std::string_view key = textAt(lua, 2);
    World& world = Runtime::of(lua).worldToChange();

    if (key == kEnabledKey) {
        world.setItemEnabled(handle.entity, handle.type->id, checkItem(handle), checkFlag(lua, 3, key));
    } else {
        const Field& field = fieldNamed(*handle.type, key, true);
        FieldValue value = checkAssigned(lua, *handle.type, field);
        chargeForField(world, handle.entity, field, checkItem(handle).data(), value);
        world.setItemField(handle.entity, handle.type->id, checkItem(handle), field, std::move(value));
        warnOfFailures(lua, world, handle.entity);
    }
    return 0;
}

} // namespace

void openComponents(lua_State* lua) {
    pushSealedMetatable(lua, ComponentHandle::kLuaName,
                        {{"__index", guarded<indexComponent>},
                         {"__newindex", guarded<assignToComponent>},
                         {"__len", countItems},
                         {"__call", guarded<callComponent>}});
    pushSealedMetatable(
        lua, ItemHandle::kLuaName,
        {{"__index", guarded<indexItem>}, {"__newindex", guarded<assignToItem>}, {"__gc", releaseItem}});
    lua_pop(lua, 2);

    lua_pushnil(lua);
    pushSealedMetatable(lua, "nil", {{"__call", guarded<callNil>}});
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void pushNewComponent(lua_State* lua, Entity entity, ComponentId component) {
    pushObject(lua, ComponentHandle{entity, &Runtime::of(lua).world().schema().components[component]});
}

} // namespace diorama

#include "engine/script/lua/component_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/typed_values.h"
#include <algorithm>

namespace diorama {
namespace {

struct ComponentHandle {
    static constexpr const char* kLuaName = "component";

    Entity entity;
    const ComponentType* type;
};

const Field& fieldNamed(const ComponentType& type, std::string_view key) {
    if (type.isList()) {
        reject("'{}' is a list, whose items have the fields", type.name);
    }
    if (const Field* field = type.field(key)) {
        return *field;
    }
    reject("'{}' has no field '{}'{}", type.name, key, thenSuggest(type.suggestField(key)));
}

int indexComponent(lua_State* lua) {
    const World& world = Runtime::of(lua).world();
    const auto [entity, type] = selfOf<ComponentHandle>(lua);
    const std::string_view key = textAt(lua, 2);

    if (key == kEnabledKey || key == "live") {
        lua_pushboolean(lua, static_cast<int>(key == "live" ? world.live(entity, type->id)
                                                            : world.enabled(entity, type->id)));
        return 1;
    }

    const Field& field = fieldNamed(*type, key);
    const void* data = world.data(entity, type->id);
    pushFieldValue(lua, field, data != nullptr ? field.get(data) : field.initial);
    return 1;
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

int assignToComponent(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    const auto [entity, type] = selfOf<ComponentHandle>(lua);
    const std::string_view key = textAt(lua, 2);

    if (key == kEnabledKey && type->switchable) {
        runtime.worldToChange().setEnabled(entity, type->id, checkFlag(lua, 3, key));
        return 0;
    }
    if (key == kEnabledKey || key == "live") {
        reject("{}.{} cannot be assigned to", type->name, key);
    }

    const Field& field = fieldNamed(*type, key);
    Result<FieldValue> value = readFieldValue(lua, 3, field);
    if (!value) {
        reject("{}.{}: {}", type->name, key, value.error());
    }

    const Runtime::Restraint& restraint = runtime.restraint;
    if (restraint.entity == entity && std::ranges::count(restraint.outputs, type->id) > 0) {
        runtime.world().setOutput(entity, type->id, field, std::move(*value));
    } else {
        runtime.worldToChange().setField(entity, type->id, field, std::move(*value));
        warnOfFailures(lua, runtime.world(), entity);
    }
    return 0;
}

} // namespace

void openComponents(lua_State* lua) {
    pushSealedMetatable(lua, ComponentHandle::kLuaName,
                        {{"__index", guarded<indexComponent>}, {"__newindex", guarded<assignToComponent>}});
    lua_pop(lua, 1);
}

void pushNewComponent(lua_State* lua, Entity entity, ComponentId component) {
    pushObject(lua, ComponentHandle{entity, &Runtime::of(lua).world().schema().components[component]});
}

} // namespace diorama

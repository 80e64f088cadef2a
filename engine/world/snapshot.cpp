#include "engine/world/snapshot.h"
#include "engine/world/fields.h"

namespace diorama {
namespace {

/// With every member of each group too.
Value fullFields(const World& world, const ComponentType& type, const void* data,
                 std::vector<Member> members) {
    const Value fields = Value::object(readFields(type, data, true));

    for (const Field& field : type.fields) {
        Value value = fields[field.name];
        if (const auto group = field.members ? field.members(world, fields) : nullptr) {
            if (value.isNull()) {
                value = Value::object({});
            }
            for (const Field& member : *group) {
                if (value[member.name].isNull()) {
                    value = value.with(member.name, member.encode(member.initial));
                }
            }
        }
        members.push_back({field.name, std::move(value)});
    }
    return Value::object(std::move(members));
}

Value componentSnapshot(const World& world, Entity entity, const ComponentType& type) {
    const bool live = world.live(entity, type.id);
    if (!type.isList()) {
        return fullFields(world, type, world.data(entity, type.id),
                          {{kEnabledKey, world.enabled(entity, type.id)}, {"live", live}});
    }

    std::vector<Value> items;
    for (const std::shared_ptr<ListItem>& item : world.items(entity, type.id)) {
        items.push_back(
            fullFields(world, type, item->data(),
                       {{"key", item->key}, {kEnabledKey, item->enabled}, {"live", live && item->enabled}}));
    }
    return Value::list(std::move(items));
}

Value writtenFields(const ComponentType& type, const void* data, bool enabled) {
    const Value fields = Value::object(readFields(type, data, false));
    return enabled ? fields : fields.with(kEnabledKey, false);
}

Value writtenComponent(const World& world, Entity entity, const ComponentType& type) {
    if (!type.isList()) {
        return writtenFields(type, world.data(entity, type.id), world.enabled(entity, type.id));
    }

    std::vector<Value> items;
    for (const std::shared_ptr<ListItem>& item : world.items(entity, type.id)) {
        items.push_back(writtenFields(type, item->data(), item->enabled).with("key", item->key));
    }
    return Value::list(std::move(items));
}

} // namespace

Value snapshotOf(const World& world, Entity entity) {
    const Recipe& recipe = world.recipe(entity);

    Names policies;
    for (const Policy* policy : recipe.policies) {
        policies.push_back(policy->name);
    }

    std::vector<Member> components;
    for (const ComponentId component : recipe.components) {
        if (const ComponentType& type = world.schema().components[component]; !type.derived) {
            components.push_back({type.name, componentSnapshot(world, entity, type)});
        }
    }

    const Entity parent = world.parent(entity);
    std::vector<Member> members{{"id", world.id(entity)},
                                {"name", world.name(entity)},
                                {"parent", parent ? Value(world.id(parent)) : Value()},
                                {"active", world.active(entity)},
                                {"activeInHierarchy", world.activeInHierarchy(entity)},
                                {"policies", Value::texts(policies)},
                                {kComponentsKey, Value::object(std::move(components))}};
    if (const Value derived = derivedValuesOf(world, entity); !derived.isNull()) {
        members.push_back({"derived", derived});
    }
    for (const auto& system : world.systems()) {
        system->report(entity, members);
    }
    return Value::object(std::move(members));
}

Value derivedValuesOf(const World& world, Entity entity) {
    Value values;
    for (const ComponentId component : world.recipe(entity).components) {
        const ComponentType& type = world.schema().components[component];
        if (const void* data = world.data(entity, component);
            data != nullptr && type.derived && type.isFromPlugin() && !type.fields.empty()) {
            values = values.with(type.name, Value::object(readFields(type, data, true)));
        }
    }
    return values;
}

SceneEntity authoredFormOf(const World& world, Entity entity) {
    SceneEntity authored{world.id(entity), world.name(entity), world.active(entity),
                         world.recipe(entity).listed};

    for (const ComponentId component : world.recipe(entity).components) {
        if (const ComponentType& type = world.schema().components[component]; !type.derived) {
            authored.components = authored.components.with(type.name, writtenComponent(world, entity, type));
        }
    }
    return authored;
}

} // namespace diorama

#include "engine/world/snapshot.h"

namespace diorama {
namespace {

Value componentSnapshot(const World& world, Entity entity, const ComponentType& type) {
    std::vector<Member> members{{kEnabledKey, world.enabled(entity, type.id)},
                                {"live", world.live(entity, type.id)}};
    for (const Field& field : type.fields) {
        members.push_back({field.name, field.encode(field.get(world.data(entity, type.id)))});
    }
    return Value::object(std::move(members));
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
    for (const auto& system : world.systems()) {
        system->report(entity, members);
    }
    return Value::object(std::move(members));
}

} // namespace diorama

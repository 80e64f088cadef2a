// How components are built, changed and removed.

#include "engine/world/world.h"

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

bool reads(const InitTransform& transform, ComponentId component) {
    return std::ranges::count(transform.inputs, component) > 0;
}

bool feeds(const InitTransform& producer, const InitTransform& consumer) {
    return std::ranges::any_of(producer.outputs, [&](ComponentId output) { return reads(consumer, output); });
}

} // namespace

void World::compose(Entity entity, const Names& policies, const Value& components) {
    if (valid(entity)) {
        strip(entity);
    }
    if (!valid(entity)) {
        return;
    }

    const Recipe& recipe = recipes_.resolve(policies);
    writableSlot(entity).recipe = &recipe;

    for (const ComponentId component : recipe.components) {
        const ComponentType& type = schema_.components[component];
        if (!type.derived || recipe.producerOf(component) == nullptr) {
            stores_[component].add(entity);
        }
        if (const Value* fields = type.derived ? nullptr : components.find(type.name)) {
            fill(entity, type, *fields);
        }
    }

    for (const InitTransform* transform : recipe.transforms) {
        initialiser_.run(entity, *transform);
    }
    announce(entity);
}

void World::configure(Entity entity, ComponentId component, const Value& fields) {
    if (valid(entity) && data(entity, component) != nullptr) {
        if (fill(entity, schema_.components[component], fields)) {
            changed(entity, component);
        }
        settle(entity);
    }
}

void World::setEnabled(Entity entity, ComponentId component, bool enabled) {
    if (valid(entity) && data(entity, component) != nullptr && schema_.components[component].switchable) {
        stores_[component].setEnabled(entity, enabled);
        settle(entity);
    }
}

Diagnostics World::initFailures(Entity entity) const {
    const Initialiser::Failures& all = initialiser_.failures();

    Diagnostics failures;
    for (auto entry = all.lower_bound({entity, {}}); entry != all.end(); ++entry) {
        const Entity owner = entry->first.first;
        if (entity && owner != entity) {
            break;
        }

        Diagnostic& failure = failures.emplace_back(entry->second);
        failure.entity = id(owner);
        failure.entityName = name(owner);
    }
    return failures;
}

bool World::retryFailures() {
    std::vector<Entity> failed;
    for (const auto& [key, failure] : initialiser_.failures()) {
        failed.push_back(key.first);
    }

    initialiser_.forgetSuggestions();
    for (const Entity entity : failed) {
        rerunDownstream(entity, [&](const InitTransform& transform) {
            return stateOf(entity, transform) == InitState::Failed;
        });
    }
    return !failed.empty();
}

bool World::fill(Entity entity, const ComponentType& type, const Value& fields) {
    ComponentStore& store = stores_[type.id];
    store.setEnabled(entity, !type.switchable || fields[kEnabledKey] != Value(false));

    bool anyChanged = false;
    void* component = store.find(entity);
    for (const Field& field : type.fields) {
        FieldValue value = field.decode(fields[field.name]).value_or(field.initial);
        if (value != field.get(component)) {
            field.set(component, std::move(value));
            anyChanged = true;
        }
    }
    return anyChanged;
}

void World::changed(Entity entity, ComponentId component) {
    rerunDownstream(entity,
                    [component](const InitTransform& transform) { return reads(transform, component); });
    if (data(entity, component) != nullptr) {
        stores_[component].notifyChanged(entity);
    }
}

void World::rerunDownstream(Entity entity, const std::function<bool(const InitTransform&)>& isStale) {
    const Recipe& current = recipe(entity);

    std::vector<const InitTransform*> stale;
    for (const InitTransform* transform : current.transforms) {
        const auto feedsIt = [&](const InitTransform* earlier) { return feeds(*earlier, *transform); };
        if (isStale(*transform) || std::ranges::any_of(stale, feedsIt)) {
            stale.push_back(transform);
        }
    }
    if (stale.empty()) {
        return;
    }

    const auto unchanged = [&] { return valid(entity) && &recipe(entity) == &current; };
    for (const InitTransform* transform : stale | std::views::reverse) {
        if (unchanged()) {
            initialiser_.release(entity, *transform);
        }
    }
    for (const InitTransform* transform : stale) {
        if (unchanged()) {
            initialiser_.run(entity, *transform);
        }
    }
    announce(entity);
}

void World::announce(Entity entity) {
    for (const ComponentId component : recipe(entity).components) {
        if (exists(entity)) {
            stores_[component].announce(entity);
        }
    }
    settle(entity);
}

void World::strip(Entity entity) {
    const Recipe& old = recipe(entity);
    for (const InitTransform* transform : old.transforms | std::views::reverse) {
        if (exists(entity)) {
            initialiser_.release(entity, *transform);
        }
    }
    for (const ComponentId component : old.components | std::views::reverse) {
        if (exists(entity)) {
            stores_[component].remove(entity);
        }
    }
}

} // namespace diorama

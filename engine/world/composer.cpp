#include "engine/world/composer.h"

#include "engine/world/fields.h"
#include "engine/world/world_parts.h"
#include <algorithm>
#include <ranges>

namespace diorama {

void Composer::compose(Entity entity, const Names& policies, const Value& components) {
    const Recipe& old = world_.recipe(entity);
    const Recipe& wanted = world_.recipes().resolve(policies);
    if (world_.valid(entity)) {
        strip(entity, wanted);
    }
    if (!world_.valid(entity)) {
        return;
    }

    world_.writableSlot(entity).recipe = &wanted;
    for (const ComponentId component : wanted.underived) {
        if (!parts_.stores[component].has(entity)) {
            add(entity, component, components);
        }
    }

    if (old.transforms.empty()) {
        for (const InitTransform* transform : wanted.transforms) {
            parts_.initialiser.run(entity, *transform);
        }
    } else {
        parts_.initialiser.rerunDownstream(entity, [&](const InitTransform& transform) {
            const auto cameOrWent = [&](ComponentId input) { return old.has(input) != wanted.has(input); };
            return std::ranges::count(old.transforms, &transform) == 0 ||
                   std::ranges::any_of(transform.inputs, cameOrWent) ||
                   world_.stateOf(entity, transform) != InitState::Ready;
        });
    }

    for (const ComponentId component : wanted.components) {
        if (world_.exists(entity)) {
            parts_.stores[component].announce(entity);
        }
    }
    parts_.initialiser.noteChange(entity);
    parts_.activeness.settle(entity);
}

void Composer::add(Entity entity, ComponentId component, const Value& components) {
    const ComponentType& type = world_.schema().components[component];
    const Value none;
    const Value* written = type.derived ? nullptr : components.find(type.name);
    const Value& fields = written != nullptr ? *written : none;

    ComponentStore& store = parts_.stores[type.id];
    if (type.isList()) {
        fillList(type, *static_cast<ItemList*>(store.add(entity)), fields);
        return;
    }

    if (!parts_.sharing.shareAuthored(entity, type.id, fields)) {
        fillNewFields(type, store.add(entity), fields);
        parts_.sharing.offerAuthored(entity, type.id, fields);
    }
    store.setEnabled(entity, !type.switchable || isEnabledIn(fields));
}

void Composer::configure(Entity entity, ComponentId component, const Value& fields) {
    if (world_.valid(entity) && world_.data(entity, component) != nullptr) {
        world_.noteWrite(entity, component);
        const bool wasEnabled = world_.enabled(entity, component);
        if (fill(entity, world_.schema().components[component], fields)) {
            world_.markChanged(entity, component);
        }
        if (world_.enabled(entity, component) != wasEnabled) {
            parts_.initialiser.noteChange(entity, component);
        }
        parts_.activeness.settle(entity, component);
    }
}

std::shared_ptr<ListItem> Composer::addItem(Entity entity, ComponentId component, const Value& fields) {
    if (!world_.valid(entity) || !parts_.stores[component].isAnnounced(entity)) {
        return nullptr;
    }

    const ComponentType& type = world_.schema().components[component];
    auto& items = static_cast<ItemList*>(parts_.stores[component].findToWrite(entity))->items;
    std::shared_ptr<ListItem> item = type.makeItem();

    // The '#' keeps it apart from any key in a file.
    item->key = "#" + std::to_string(++inventedKeys_);
    item->enabled = isEnabledIn(fields);
    fillFields(type, item->data(), fields);

    world_.noteWrite(entity, component);
    items.push_back(item);

    rerunForItems(entity, component);
    if (world_.data(entity, component) != nullptr) {
        parts_.stores[component].notifyItemAdded(entity);
    }
    return item;
}

void Composer::removeItem(Entity entity, ComponentId component, const ListItem& item) {
    if (world_.valid(entity) && world_.data(entity, component) != nullptr) {
        world_.noteWrite(entity, component);
        std::erase_if(static_cast<ItemList*>(parts_.stores[component].findToWrite(entity))->items,
                      [&](const auto& each) { return each.get() == &item; });

        rerunForItems(entity, component);
        if (world_.data(entity, component) != nullptr) {
            parts_.stores[component].notifyItemRemoved(entity);
        }
    }
}

void Composer::rerunForItems(Entity entity, ComponentId component) {
    parts_.initialiser.rerunDownstream(entity, [&](const InitTransform& transform) {
        return transform.reads(component) &&
               (!transform.onlyChecksItems || world_.stateOf(entity, transform) != InitState::Ready);
    });
}

bool Composer::fill(Entity entity, const ComponentType& type, const Value& fields) {
    ComponentStore& store = parts_.stores[type.id];
    if (type.isList()) {
        return fillList(type, *static_cast<ItemList*>(store.findToWrite(entity)), fields);
    }

    store.setEnabled(entity, !type.switchable || isEnabledIn(fields));
    return fillFields(type, store.findToWrite(entity), fields);
}

void Composer::strip(Entity entity, const Recipe& kept) {
    if (WriteObserver* observer = world_.writeObserver()) {
        observer->beforeStrip(entity);
    }

    const Recipe& old = world_.recipe(entity);

    for (const InitTransform* transform : old.transforms | std::views::reverse) {
        if (world_.exists(entity) && std::ranges::count(kept.transforms, transform) == 0) {
            parts_.initialiser.release(entity, *transform);
        }
    }
    for (const ComponentId component : old.components | std::views::reverse) {
        if (world_.exists(entity) && !kept.has(component)) {
            parts_.stores[component].remove(entity);
        }
    }
}

} // namespace diorama

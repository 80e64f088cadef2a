#include "engine/world/activeness.h"

#include "engine/world/world.h"

namespace diorama {

void Activeness::refresh(Entity root) {
    const auto switchedOn = [](const EntityTable::Slot& flags) {
        return flags.active && !flags.held && !flags.dying;
    };
    const bool running = switchedOn(world_.writableSlot(root)) &&
                         (!world_.parent(root) || world_.activeInHierarchy(world_.parent(root)));
    if (running == world_.activeInHierarchy(root)) {
        return;
    }

    // All flags change before any hook runs, so that a hook sees a consistent tree.
    const std::size_t first = unsettled_.size();
    const Recipe* lastRecipe = nullptr;
    bool hasHooks = false;
    for (Entity entity = root; entity;) {
        EntityTable::Slot& flags = world_.writableSlot(entity);
        if (entity == root || switchedOn(flags)) {
            flags.activeInHierarchy = running;
            if (std::exchange(lastRecipe, flags.recipe) != flags.recipe) {
                hasHooks = isFollowed(world_.recipe(entity));
            }
            if (hasHooks) {
                unsettled_.push_back(entity);
            }
            entity = world_.next(entity, root);
        } else {
            entity = world_.nextSkippingChildren(entity, root);
        }
    }

    // Lists go last, so that a script which wakes finds every other component settled.
    const std::size_t end = unsettled_.size();
    std::size_t withLists = first;
    for (std::size_t i = first; i < end; ++i) {
        if (settleFlags(unsettled_[i])) {
            unsettled_[withLists++] = unsettled_[i];
        }
    }
    for (std::size_t i = first; i < withLists; ++i) {
        settleLists(unsettled_[i]);
    }
    unsettled_.resize(first);
}

bool Activeness::isFollowed(const Recipe& recipe) const {
    return std::ranges::any_of(recipe.components, [&](ComponentId component) {
        return stores_[component].isLivenessFollowed() || stores_[component].isList();
    });
}

bool Activeness::settleFlags(Entity entity) {
    bool hasList = false;
    for (const ComponentId component : world_.recipe(entity).components) {
        ComponentStore& store = stores_[component];
        while (store.isLivenessFollowed() && world_.exists(entity) &&
               store.tellNext(entity, world_.activeInHierarchy(entity))) {
        }
        hasList |= store.isList();
    }
    return hasList;
}

void Activeness::settleLists(Entity entity) {
    for (const ComponentId component : world_.recipe(entity).components) {
        if (world_.exists(entity) && stores_[component].isList()) {
            stores_[component].notifyItemsUnsettled(entity);
        }
    }
}

void Activeness::settle(Entity entity, ComponentId component) {
    while (world_.exists(entity) && stores_[component].tellNext(entity, world_.activeInHierarchy(entity))) {
    }
    if (world_.exists(entity) && stores_[component].isList()) {
        stores_[component].notifyItemsUnsettled(entity);
    }
}

void Activeness::settle(Entity entity) {
    if (settleFlags(entity)) {
        settleLists(entity);
    }
}

} // namespace diorama

// How entities come, go, move and become active.

#include "engine/world/remains.h"
#include "engine/world/world.h"

namespace diorama {

Entity World::create(EntitySeed seed) {
    if (seed.parent && !valid(seed.parent)) {
        return {};
    }

    const bool isSibling = exists(seed.before) && parent(seed.before) == seed.parent;
    const Entity entity = allocate(std::move(seed.id), seed.parent, isSibling ? seed.before : Entity());
    rename(entity, std::move(seed.name));

    Slot& flags = writableSlot(entity);
    flags.active = seed.active;
    flags.held = seed.held;
    flags.activeInHierarchy = seed.active && !seed.held && (!seed.parent || activeInHierarchy(seed.parent));

    for (TreeObserver* observer : treeObservers_) {
        observer->onCreated(entity);
    }
    return entity;
}

void World::release(Entity entity) {
    if (valid(entity)) {
        writableSlot(entity).held = false;
        refreshActiveness(entity);
    }
}

void World::destroy(Entity entity) {
    if (!valid(entity)) {
        return;
    }

    const std::size_t first = unsettled_.size();
    beginDying(entity);

    // A hook that destroys an ancestor frees these itself.
    while (unsettled_.size() > first) {
        const Entity doomed = unsettled_.back();
        if (const Entity child = firstChild(doomed)) {
            beginDying(child);
            continue;
        }

        unsettled_.pop_back();
        if (services_.plays && !discarding_ && exists(doomed)) {
            remains_->keep(*this, doomed);
            for (TreeObserver* observer : treeObservers_) {
                observer->onKeepingRemains(doomed);
            }
        }

        strip(doomed, recipe({}));
        if (exists(doomed)) {
            for (TreeObserver* observer : treeObservers_) {
                observer->onDestroyed(doomed);
            }
            freeLeaf(doomed);
        }
    }
}

void World::discard(Entity entity) {
    discarding_ = true;
    destroy(entity);
    discarding_ = false;
}

void World::beginDying(Entity entity) {
    writableSlot(entity).dying = true;
    writableSlot(entity).activeInHierarchy = false;
    unsettled_.push_back(entity);

    if (settleFlags(entity)) {
        settleLists(entity);
    }
}

bool World::setParent(Entity entity, Entity parent, Entity before) {
    if (!valid(entity) || (parent && !valid(parent)) || isWithin(parent, entity)) {
        return false;
    }

    const bool isSibling = exists(before) && this->parent(before) == parent;
    relink(entity, parent, isSibling ? before : Entity());
    for (TreeObserver* observer : treeObservers_) {
        observer->onReparented(entity);
    }

    refreshActiveness(entity);
    return true;
}

void World::setName(Entity entity, std::string name) {
    if (valid(entity)) {
        rename(entity, std::move(name));
    }
}

void World::setActive(Entity entity, bool active) {
    if (valid(entity)) {
        writableSlot(entity).active = active;
        refreshActiveness(entity);
    }
}

void World::refreshActiveness(Entity root) {
    const auto switchedOn = [](const Slot& flags) { return flags.active && !flags.held && !flags.dying; };
    const bool running = switchedOn(writableSlot(root)) && (!parent(root) || activeInHierarchy(parent(root)));
    if (running == activeInHierarchy(root)) {
        return;
    }

    // All flags change before any hook runs, so that a hook sees a consistent tree.
    const std::size_t first = unsettled_.size();
    for (Entity entity = root; entity;) {
        Slot& flags = writableSlot(entity);
        if (entity == root || switchedOn(flags)) {
            flags.activeInHierarchy = running;
            unsettled_.push_back(entity);
            entity = next(entity, root);
        } else {
            entity = nextSkippingChildren(entity, root);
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

bool World::settleFlags(Entity entity) {
    bool hasList = false;
    for (const ComponentId component : recipe(entity).components) {
        ComponentStore& store = stores_[component];
        while (store.isLivenessFollowed() && exists(entity) &&
               store.tellNext(entity, activeInHierarchy(entity))) {
        }
        hasList |= store.isList();
    }
    return hasList;
}

void World::settleLists(Entity entity) {
    for (const ComponentId component : recipe(entity).components) {
        if (exists(entity) && stores_[component].isList()) {
            stores_[component].notifyItemsUnsettled(entity);
        }
    }
}

void World::settle(Entity entity, ComponentId component) {
    while (exists(entity) && stores_[component].tellNext(entity, activeInHierarchy(entity))) {
    }
    if (exists(entity) && stores_[component].isList()) {
        stores_[component].notifyItemsUnsettled(entity);
    }
}

} // namespace diorama

// How entities come, go, move and become active.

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
    for (Entity doomed = entity; doomed; doomed = next(doomed, entity)) {
        writableSlot(doomed).dying = true;
        writableSlot(doomed).activeInHierarchy = false;
        unsettled_.push_back(doomed);
    }

    const std::size_t end = unsettled_.size();
    for (std::size_t i = first; i < end; ++i) {
        settle(unsettled_[i]);
    }

    // Children go before their parents. A hook that destroyed an ancestor has freed them all already.
    for (std::size_t i = end; i > first; --i) {
        const Entity doomed = unsettled_[i - 1];
        strip(doomed);
        if (exists(doomed)) {
            freeLeaf(doomed);
        }
    }
    unsettled_.resize(first);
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

    const std::size_t end = unsettled_.size();
    for (std::size_t i = first; i < end; ++i) {
        settle(unsettled_[i]);
    }
    unsettled_.resize(first);
}

void World::settle(Entity entity) {
    for (const ComponentId component : recipe(entity).components) {
        while (exists(entity) && stores_[component].tellNext(entity, activeInHierarchy(entity))) {
        }
    }
}

} // namespace diorama

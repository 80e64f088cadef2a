#include "engine/world/lifetimes.h"

#include "engine/world/world_parts.h"

namespace diorama {

Entity Lifetimes::create(EntitySeed seed) {
    if (seed.parent && !world_.valid(seed.parent)) {
        return {};
    }

    const bool isSibling = world_.exists(seed.before) && world_.parent(seed.before) == seed.parent;
    const Entity entity =
        world_.allocate(std::move(seed.id), seed.parent, isSibling ? seed.before : Entity());
    world_.rename(entity, std::move(seed.name));

    EntityTable::Slot& flags = world_.writableSlot(entity);
    flags.active = seed.active;
    flags.held = seed.held;
    flags.activeInHierarchy =
        seed.active && !seed.held && (!seed.parent || world_.activeInHierarchy(seed.parent));

    parts_.initialiser.noteTreeChange(entity);
    for (TreeObserver* observer : observers_) {
        observer->onCreated(entity);
    }
    return entity;
}

void Lifetimes::setHeld(Entity entity, bool held) {
    if (world_.valid(entity)) {
        world_.writableSlot(entity).held = held;
        parts_.activeness.refresh(entity);
    }
}

void Lifetimes::destroy(Entity entity) {
    if (!world_.valid(entity)) {
        return;
    }

    const std::size_t first = dying_.size();
    beginDying(entity);

    // A hook that destroys an ancestor frees these itself.
    while (dying_.size() > first) {
        const Entity doomed = dying_.back();
        if (const Entity child = world_.firstChild(doomed)) {
            beginDying(child);
            continue;
        }

        dying_.pop_back();
        if (world_.services().plays && !discarding_ && world_.exists(doomed)) {
            parts_.remains.keep(world_, doomed);
            for (TreeObserver* observer : observers_) {
                observer->onKeepingRemains(doomed);
            }
        }

        parts_.composer.strip(doomed, world_.recipe({}));
        if (world_.exists(doomed)) {
            parts_.initialiser.noteTreeChange(doomed);
            for (TreeObserver* observer : observers_) {
                observer->onDestroyed(doomed);
            }
            world_.freeLeaf(doomed);
        }
    }
}

void Lifetimes::discard(Entity entity) {
    discarding_ = true;
    destroy(entity);
    discarding_ = false;
}

void Lifetimes::beginDying(Entity entity) {
    world_.writableSlot(entity).dying = true;
    world_.writableSlot(entity).activeInHierarchy = false;
    dying_.push_back(entity);

    parts_.activeness.settle(entity);
}

bool Lifetimes::setParent(Entity entity, Entity parent, Entity before) {
    if (!world_.valid(entity) || (parent && !world_.valid(parent)) || world_.isWithin(parent, entity)) {
        return false;
    }

    if (WriteObserver* observer = world_.writeObserver()) {
        observer->beforeWrite(entity);
    }

    const bool isSibling = world_.exists(before) && world_.parent(before) == parent;
    parts_.initialiser.noteTreeChange(entity);
    world_.relink(entity, parent, isSibling ? before : Entity());
    parts_.initialiser.noteTreeChange(entity);
    for (TreeObserver* observer : observers_) {
        observer->onReparented(entity);
    }

    parts_.activeness.refresh(entity);
    return true;
}

void Lifetimes::setName(Entity entity, std::string name) {
    if (world_.valid(entity)) {
        if (WriteObserver* observer = world_.writeObserver()) {
            observer->beforeWrite(entity);
        }
        parts_.initialiser.noteTreeChange(entity);
        world_.rename(entity, std::move(name));
        parts_.initialiser.noteTreeChange(entity);
    }
}

void Lifetimes::setActive(Entity entity, bool active) {
    if (world_.valid(entity)) {
        if (WriteObserver* observer = world_.writeObserver()) {
            observer->beforeWrite(entity);
        }
        world_.writableSlot(entity).active = active;
        parts_.initialiser.noteChange(entity);
        parts_.activeness.refresh(entity);
    }
}

} // namespace diorama

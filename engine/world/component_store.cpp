#include "engine/world/component_store.h"

#include <utility>

namespace diorama {

void* ComponentStore::add(Entity entity) {
    if (!has(entity)) {
        rows_.make(entity.index) = {.slot = pool_->add(), .enabled = true};
    }
    return findToWrite(entity);
}

bool ComponentStore::addShared(Entity entity, const Version& version) {
    if (pool_->ownersOf(version.slot) == 0 || stamps_[version.slot] != version.stamp) {
        return false;
    }

    pool_->retain(version.slot);
    rows_.make(entity.index) = {.slot = version.slot, .enabled = true};
    return true;
}

Pool::Slot ComponentStore::unshare(Row& row) {
    if (pool_->ownersOf(row.slot) > 1) {
        const Pool::Slot own = pool_->add();
        type_.copy(pool_->at(own), pool_->at(row.slot));
        pool_->release(std::exchange(row.slot, own));
    }
    stamps_.make(row.slot) = ++lastStamp_;
    return row.slot;
}

Pool::Slot ComponentStore::lend(Entity entity) {
    pool_->retain(slotOf(entity));
    return slotOf(entity);
}

void ComponentStore::announce(Entity entity) {
    if (has(entity) && !std::exchange(rows_[entity.index].announced, true)) {
        tellAll(&ComponentObserver::onAdded, entity);
    }
}

void ComponentStore::notifyChanged(Entity entity) {
    tellAll(&ComponentObserver::onChanged, entity);
}

void ComponentStore::remove(Entity entity) {
    if (!has(entity)) {
        return;
    }

    // The flags change first, so that a hook which removes it again does not notify observers twice.
    const bool wasAnnounced = std::exchange(rows_[entity.index].announced, false);
    while (tellNext(entity, false)) {
    }
    if (wasAnnounced) {
        tellAll(&ComponentObserver::onRemoved, entity);
    }

    if (has(entity) && !rows_[entity.index].announced) {
        pool_->release(std::exchange(rows_[entity.index], {}).slot);
    }
}

void ComponentStore::notifyItemsUnsettled(Entity entity) {
    if (isAnnounced(entity)) {
        tellAll(&ComponentObserver::onItemsUnsettled, entity);
    }
}

void ComponentStore::tellAll(void (ComponentObserver::*hook)(Entity), Entity entity) {
    // By index, since a hook may add an observer.
    const std::size_t count = observers_.size();
    for (std::size_t i = 0; i < count; ++i) {
        (observers_[i]->*hook)(entity);
    }
}

} // namespace diorama

#include "engine/world/component_store.h"

#include <utility>

namespace diorama {

void* ComponentStore::add(Entity entity) {
    if (void* existing = find(entity)) {
        return existing;
    }
    if (entity.index >= rows_.size()) {
        rows_.resize(entity.index + 1);
    }

    const Pool::Slot slot = pool_->add();
    rows_[entity.index] = {.data = slot.data, .slot = slot.index, .enabled = true};
    return slot.data;
}

void ComponentStore::announce(Entity entity) {
    if (find(entity) != nullptr && !std::exchange(rows_[entity.index].announced, true)) {
        for (ComponentObserver* observer : observers_) {
            observer->onAdded(entity);
        }
    }
}

void ComponentStore::notifyChanged(Entity entity) {
    for (ComponentObserver* observer : observers_) {
        observer->onChanged(entity);
    }
}

void ComponentStore::remove(Entity entity) {
    if (find(entity) == nullptr) {
        return;
    }

    // The flags change first, so that a hook which removes it again does not repeat the news.
    const bool wasAnnounced = std::exchange(rows_[entity.index].announced, false);
    while (tellNext(entity, false)) {
    }
    if (wasAnnounced) {
        for (ComponentObserver* observer : observers_) {
            observer->onRemoved(entity);
        }
    }

    if (find(entity) != nullptr && !rows_[entity.index].announced) {
        pool_->remove(std::exchange(rows_[entity.index], {}).slot);
    }
}

} // namespace diorama

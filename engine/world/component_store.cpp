#include "engine/world/component_store.h"

#include <utility>

namespace diorama {

void* ComponentStore::add(Entity entity) {
    if (void* existing = find(entity)) {
        return existing;
    }
    while (entity.index >= rows_.size()) {
        rows_.emplace_back();
    }

    const Pool::Slot slot = pool_->add();
    rows_[entity.index] = {.data = slot.data, .slot = slot.index, .enabled = true};
    return slot.data;
}

void ComponentStore::announce(Entity entity) {
    if (find(entity) != nullptr && !std::exchange(rows_[entity.index].announced, true)) {
        tellAll(&ComponentObserver::onAdded, entity);
    }
}

void ComponentStore::notifyChanged(Entity entity) {
    tellAll(&ComponentObserver::onChanged, entity);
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
        tellAll(&ComponentObserver::onRemoved, entity);
    }

    if (find(entity) != nullptr && !rows_[entity.index].announced) {
        if (const std::uint32_t slot = std::exchange(rows_[entity.index], {}).slot; slot != kLent) {
            pool_->remove(slot);
        }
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

#pragma once

#include "engine/schema/descriptions.h"
#include "engine/world/hooks.h"

namespace diorama {

/// The components of one type in one World, with their flags and observers. It trusts its handles.
class ComponentStore {
public:
    explicit ComponentStore(const ComponentType& type) : pool_(type.makePool()), isList_(type.isList()) {}

    void* find(Entity entity) const {
        return entity.index < rows_.size() ? rows_[entity.index].data : nullptr;
    }
    bool enabled(Entity entity) const { return find(entity) != nullptr && rows_[entity.index].enabled; }
    void setEnabled(Entity entity, bool enabled) { rows_[entity.index].enabled = enabled; }

    /// Observers don't hear of it until `announce`, so that it can be filled in first.
    void* add(Entity entity);
    void announce(Entity entity);
    bool isAnnounced(Entity entity) const { return find(entity) != nullptr && rows_[entity.index].announced; }
    void notifyChanged(Entity entity);
    void notifyItemsUnsettled(Entity entity);
    bool isList() const { return isList_; }
    bool isLivenessFollowed() const { return !liveObservers_.empty(); }
    void remove(Entity entity);

    /// Has a component's data outlast its removal, until it is taken back.
    Pool::Slot lend(Entity entity) { return {std::exchange(rows_[entity.index].slot, kLent), find(entity)}; }
    void takeBack(const Pool::Slot& slot) { pool_->remove(slot.index); }

    /// For a list that has gained one item at its end, or lost one.
    void notifyItemAdded(Entity entity) { tellAll(&ComponentObserver::onItemAdded, entity); }
    void notifyItemRemoved(Entity entity) { tellAll(&ComponentObserver::onItemRemoved, entity); }

    /// Tells one observer that has not heard yet whether the component is live. False if all know.
    /// A hook may change anything, so the caller asks again with fresh flags.
    bool tellNext(Entity entity, bool activeInHierarchy) {
        if (liveObservers_.empty() || entity.index >= rows_.size()) {
            return false;
        }

        Row& row = rows_[entity.index];
        const bool live = activeInHierarchy && row.enabled && row.announced;
        if (live && row.observersTold < liveObservers_.size()) {
            liveObservers_[row.observersTold++]->onLive(entity);
            return true;
        }
        if (!live && row.observersTold > 0) {
            liveObservers_[--row.observersTold]->onNotLive(entity);
            return true;
        }
        return false;
    }

    void observe(ComponentObserver& observer) {
        observers_.push_back(&observer);
        if (observer.followsLiveness()) {
            liveObservers_.push_back(&observer);
        }
    }

private:
    static constexpr std::uint32_t kLent = UINT32_MAX;

    struct Row {
        void* data = nullptr;
        std::uint32_t slot = 0;
        bool enabled = false;
        bool announced = false;
        /// How many of `liveObservers_`, from the first, believe that it is live.
        std::uint16_t observersTold = 0;
    };

    void tellAll(void (ComponentObserver::*hook)(Entity), Entity entity);

    std::unique_ptr<Pool> pool_;
    bool isList_;
    std::vector<Row> rows_;
    std::vector<ComponentObserver*> observers_;
    std::vector<ComponentObserver*> liveObservers_;
};

} // namespace diorama

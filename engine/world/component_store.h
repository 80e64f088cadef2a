#pragma once

#include "engine/schema/column.h"
#include "engine/schema/descriptions.h"
#include "engine/world/hooks.h"

namespace diorama {

/// The components of one type in one World, with their flags and observers. It trusts its handles.
class ComponentStore {
public:
    /// A component as it was at one time. It does not keep the component, and tells when that has changed.
    struct Version {
        Pool::Slot slot = Pool::kNone;
        std::uint64_t stamp = 0;

        bool operator==(const Version&) const = default;
    };

    explicit ComponentStore(const ComponentType& type)
        : type_(type), pool_(type.makePool()), isList_(type.isList()), sharesEqual_(type.copy != nullptr) {}

    /// Null if the entity has none. Other entities may have the same.
    const void* find(Entity entity) const {
        const Pool::Slot slot = slotOf(entity);
        return slot != Pool::kNone ? pool_->at(slot) : nullptr;
    }

    /// The same, after giving the entity a copy of its own.
    void* findToWrite(Entity entity) {
        const Pool::Slot slot = slotOf(entity);
        if (slot == Pool::kNone) {
            return nullptr;
        }
        return pool_->at(sharesEqual_ ? unshare(rows_[entity.index]) : slot);
    }

    bool has(Entity entity) const { return slotOf(entity) != Pool::kNone; }
    bool enabled(Entity entity) const { return has(entity) && rows_[entity.index].enabled; }
    void setEnabled(Entity entity, bool enabled) { rows_[entity.index].enabled = enabled; }

    /// Observers don't hear of it until `announce`, so that it can be filled in first.
    void* add(Entity entity);
    void announce(Entity entity);
    bool isAnnounced(Entity entity) const { return has(entity) && rows_[entity.index].announced; }
    void notifyChanged(Entity entity);
    void notifyItemsUnsettled(Entity entity);
    bool isList() const { return isList_; }
    bool isLivenessFollowed() const { return !liveObservers_.empty(); }
    void remove(Entity entity);

    /// The next three are only for a type that shares equal components.
    bool sharesEqual() const { return sharesEqual_; }
    bool isShared(Entity entity) const { return pool_->ownersOf(slotOf(entity)) > 1; }
    Version versionOf(Entity entity) const { return {slotOf(entity), stamps_[slotOf(entity)]}; }

    /// As `add`, with a component that others have. False if that has changed or gone since.
    bool addShared(Entity entity, const Version& version);

    /// A component that belongs to no entity yet. It must be attached, or else its slot taken back.
    struct Loose {
        Pool::Slot slot : 31;
        bool enabled : 1;
    };

    /// For one that was not announced.
    Loose detach(Entity entity) {
        const Row row = std::exchange(rows_[entity.index], {});
        return {row.slot & kLooseSlots, row.enabled};
    }
    void attach(Entity entity, Loose loose) {
        rows_.make(entity.index) = {.slot = loose.slot, .enabled = loose.enabled};
    }

    /// Has a component's data outlast its removal, until it is taken back.
    Pool::Slot lend(Entity entity);

    void takeBack(Pool::Slot slot) { pool_->release(slot); }

    /// For a list that has gained one item at its end, or lost one.
    void notifyItemAdded(Entity entity) { tellAll(&ComponentObserver::onItemAdded, entity); }
    void notifyItemRemoved(Entity entity) { tellAll(&ComponentObserver::onItemRemoved, entity); }

    /// Tells one observer that has not heard yet whether the component is live. False if all know.
    /// A hook may change anything, so the caller asks again with fresh flags.
    bool tellNext(Entity entity, bool activeInHierarchy) {
        Row* row = liveObservers_.empty() ? nullptr : rows_.find(entity.index);
        if (row == nullptr) {
            return false;
        }

        const bool live = activeInHierarchy && row->enabled && row->announced;
        if (live && row->observersTold < liveObservers_.size()) {
            liveObservers_[row->observersTold++]->onLive(entity);
            return true;
        }
        if (!live && row->observersTold > 0) {
            liveObservers_[--row->observersTold]->onNotLive(entity);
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
    static constexpr Pool::Slot kLooseSlots = INT32_MAX;

    struct Row {
        Pool::Slot slot = Pool::kNone;
        bool enabled = false;
        bool announced = false;
        /// How many of `liveObservers_`, from the first, believe that it is live.
        std::uint16_t observersTold = 0;
    };

    Pool::Slot slotOf(Entity entity) const {
        const Row* row = rows_.find(entity.index);
        return row != nullptr ? row->slot : Pool::kNone;
    }

    Pool::Slot unshare(Row& row);
    void tellAll(void (ComponentObserver::*hook)(Entity), Entity entity);

    const ComponentType& type_;
    std::unique_ptr<Pool> pool_;
    bool isList_;
    bool sharesEqual_;
    Column<Row> rows_;

    /// By slot. Each write gets a new one.
    Column<std::uint64_t> stamps_;
    std::uint64_t lastStamp_ = 0;

    std::vector<ComponentObserver*> observers_;
    std::vector<ComponentObserver*> liveObservers_;
};

} // namespace diorama

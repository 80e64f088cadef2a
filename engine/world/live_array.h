#pragma once

#include "engine/schema/entity.h"

#include <span>
#include <vector>

namespace diorama {

/// One record for each of some entities, packed in no order, so that a frame reads them without testing a
/// flag.
template <class Record>
class LiveArray {
public:
    void put(Entity entity, Record record) {
        if (entity.index >= positions_.size()) {
            positions_.resize(entity.index + 1, kAbsent);
        }

        std::uint32_t& position = positions_[entity.index];
        if (position != kAbsent) {
            records_[position] = std::move(record);
            return;
        }
        position = static_cast<std::uint32_t>(records_.size());
        records_.push_back(std::move(record));
        owners_.push_back(entity);
    }

    /// The last record takes the freed place.
    void remove(Entity entity) {
        if (!contains(entity)) {
            return;
        }

        const std::uint32_t position = positions_[entity.index];
        positions_[owners_.back().index] = position;
        positions_[entity.index] = kAbsent;
        std::swap(records_[position], records_.back());
        owners_[position] = owners_.back();
        records_.pop_back();
        owners_.pop_back();
    }

    bool contains(Entity entity) const {
        return entity.index < positions_.size() && positions_[entity.index] != kAbsent &&
               owners_[positions_[entity.index]] == entity;
    }

    /// Null if it has none.
    const Record* find(Entity entity) const {
        return contains(entity) ? &records_[positions_[entity.index]] : nullptr;
    }

    Record* find(Entity entity) { return contains(entity) ? &records_[positions_[entity.index]] : nullptr; }

    std::size_t size() const { return records_.size(); }
    std::span<Record> records() { return records_; }
    std::span<const Record> records() const { return records_; }

    /// In the order of `records`.
    std::span<const Entity> owners() const { return owners_; }

private:
    static constexpr std::uint32_t kAbsent = UINT32_MAX;

    std::vector<Record> records_;
    std::vector<Entity> owners_;
    std::vector<std::uint32_t> positions_;
};

} // namespace diorama

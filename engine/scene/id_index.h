#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

/// Finds numbered things by ids that are kept elsewhere. It takes a tenth of the memory of a map, and
/// allocates nothing for each.
class IdIndex {
public:
    /// Nothing has this number.
    static constexpr std::uint32_t kNone = 0;

    /// `idOf` gives the id that a number has.
    template <class IdOf>
    std::uint32_t find(std::string_view id, IdOf idOf) const {
        return slots_[placeOf(id, hashOf(id), idOf)].number;
    }

    /// False, and changes nothing, if the id is taken.
    template <class IdOf>
    bool tryAdd(std::string_view id, std::uint32_t number, IdOf idOf) {
        reserve(size_ + 1);
        const std::uint32_t hash = hashOf(id);
        Slot& slot = slots_[placeOf(id, hash, idOf)];
        if (slot.number != kNone) {
            return false;
        }

        slot = {hash, number};
        ++size_;
        return true;
    }

    /// Has the processor fetch what a search for the id will need.
    void prefetch([[maybe_unused]] std::string_view id) const {
#if defined(__GNUC__)
        __builtin_prefetch(&slots_[hashOf(id) & mask()]);
#endif
    }

    /// The id must be new.
    void add(std::string_view id, std::uint32_t number);

    /// It must have been added.
    void remove(std::string_view id, std::uint32_t number);

    void reserve(std::size_t count);
    std::size_t size() const {
        return size_;
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = kNone;
    };

    static std::uint32_t hashOf(std::string_view id) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(id));
    }
    std::size_t mask() const {
        return slots_.size() - 1;
    }
    void put(Slot slot);

    /// Where it is, or else the free place at which the search ended.
    template <class IdOf>
    std::size_t placeOf(std::string_view id, std::uint32_t hash, IdOf idOf) const {
        std::size_t place = hash & mask();
        while (slots_[place].number != kNone &&
               (slots_[place].hash != hash || idOf(slots_[place].number) != id)) {
            place = (place + 1) & mask();
        }
        return place;
    }

    /// A power of two, and at most half full. What collides takes the next free slot.
    std::vector<Slot> slots_ = std::vector<Slot>(2);
    std::size_t size_ = 0;
};

} // namespace diorama

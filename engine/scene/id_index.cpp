#include "engine/scene/id_index.h"

#include <bit>

namespace diorama {

void IdIndex::add(std::string_view id, std::uint32_t number) {
    reserve(++size_);
    put({hashOf(id), number});
}

void IdIndex::remove(std::string_view id, std::uint32_t number) {
    std::size_t gap = hashOf(id) & mask();
    while (slots_[gap].number != number) {
        gap = (gap + 1) & mask();
    }

    // Whatever had to pass over the gap moves back into it, or a search would stop short.
    for (std::size_t next = (gap + 1) & mask(); slots_[next].number != kNone; next = (next + 1) & mask()) {
        if (((next - slots_[next].hash) & mask()) >= ((next - gap) & mask())) {
            slots_[std::exchange(gap, next)] = slots_[next];
        }
    }
    slots_[gap] = {};
    --size_;
}

void IdIndex::reserve(std::size_t count) {
    if (2 * count <= slots_.size()) {
        return;
    }

    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)))) {
        if (slot.number != kNone) {
            put(slot);
        }
    }
}

void IdIndex::put(Slot slot) {
    std::size_t place = slot.hash & mask();
    while (slots_[place].number != kNone) {
        place = (place + 1) & mask();
    }
    slots_[place] = slot;
}

} // namespace diorama

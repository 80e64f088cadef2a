#include "engine/schema/pool.h"
#include <utility>

namespace diorama {

Pool::Slot Pool::add() {
    if (free_.empty()) {
        if (owners_.size() >= pages_.size() * kPageSize) {
            pages_.push_back(addPage());
        }
        free_.push_back(static_cast<Slot>(owners_.size()));
        owners_.push_back(0);
    }

    const Slot slot = free_.back();
    construct(at(slot));
    free_.pop_back();
    owners_[slot] = 1;
    return slot;
}

void Pool::release(Slot slot) {
    if (--owners_[slot] == 0) {
        destroy(at(slot));
        free_.push_back(slot);
    }
}

void Pool::destroyAll() {
    for (Slot slot = 1; slot < owners_.size(); ++slot) {
        if (std::exchange(owners_[slot], 0) > 0) {
            destroy(at(slot));
        }
    }
}

} // namespace diorama

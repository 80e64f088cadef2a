#include "engine/world/entity_budget.h"

#include "engine/scene/prefabs.h"

#include <algorithm>

namespace diorama {

EntityBudget::Creation::Creation(EntityBudget& budget) : budget_(budget) {
    if (++budget_.depth_ >= kDeepestPrefabs) {
        budget_.isRunaway_ = true;
    }
}

EntityBudget::Creation::~Creation() {
    if (--budget_.depth_ == 0) {
        budget_.isRunaway_ = false;
    }
}

Result<void> EntityBudget::checkCreation(std::size_t bytes) const {
    if (isRunaway_) {
        return failure("entities may make each other only {} deep; does a prefab spawn itself?",
                       kDeepestPrefabs);
    }
    return checkRoomFor(bytes);
}

void EntityBudget::charge(Entity entity, std::ptrdiff_t bytes) {
    if (bytes != 0) {
        MemoryBudget::Charge& charge = charges_[entity.index];
        charge =
            memory_.charge(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(charge.bytes()) + bytes, 0));
    }
}

} // namespace diorama

#pragma once

#include "engine/world/hooks.h"
#include "engine/world/memory_budget.h"

#include <unordered_map>

namespace diorama {

/// Limits the entities that scripts make, and the text that they put into any entity.
class EntityBudget final : public TreeObserver {
public:
    /// What an entity, and each of its components or scripts, is taken to cost besides its text.
    static constexpr std::size_t kBytesPerPart = 400;

    /// Marks the making of one entity, for as long as it lives. A script that wakes meanwhile may make more.
    class Creation {
    public:
        explicit Creation(EntityBudget& budget);
        Creation(const Creation&) = delete;
        Creation& operator=(const Creation&) = delete;
        ~Creation();

    private:
        EntityBudget& budget_;
    };

    /// Refuses a new entity of about that size, or one within too many other creations.
    Result<void> checkCreation(std::size_t bytes) const;

    Result<void> checkRoomFor(std::size_t bytes) const { return memory_.checkRoomFor(bytes); }

    /// Counts until the entity is destroyed. A negative number gives back what was charged before.
    void charge(Entity entity, std::ptrdiff_t bytes);

    void onDestroyed(Entity entity) override { charges_.erase(entity.index); }

private:
    MemoryBudget memory_{"the entities that scripts make", 512};
    std::unordered_map<std::uint32_t, MemoryBudget::Charge> charges_;
    std::size_t depth_ = 0;
    /// Set from the deepest creation until the outermost has ended, or a prefab that spawns two of itself
    /// would go on to fill all 64 levels.
    bool isRunaway_ = false;
};

} // namespace diorama

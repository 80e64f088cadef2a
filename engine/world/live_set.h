#pragma once

#include "engine/world/live_array.h"
#include "engine/world/world.h"

namespace diorama {

/// The entities on which one component is live, each with the count of changes at which it became so.
class LiveSet final : private ComponentObserver {
public:
    /// It must last as long as the World, as a system does. `clock` may be shared between sets.
    LiveSet(World& world, ComponentId component, std::uint64_t& clock) : clock_(clock) {
        world.observe(component, *this);
    }

    std::span<const Entity> entities() const { return since_.owners(); }

    /// Whether it is live, and has been without a break since `time`.
    bool liveSince(Entity entity, std::uint64_t time) const {
        const std::uint64_t* since = since_.find(entity);
        return since != nullptr && *since <= time;
    }

private:
    void onLive(Entity entity) override { since_.put(entity, ++clock_); }
    void onNotLive(Entity entity) override { since_.remove(entity); }

    std::uint64_t& clock_;
    LiveArray<std::uint64_t> since_;
};

} // namespace diorama

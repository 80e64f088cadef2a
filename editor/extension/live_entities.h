#pragma once

#include "engine/world/world.h"

namespace diorama {

/// The entities that a system lists as live. Empty if the World lacks that system.
template <class System>
std::vector<Entity> liveEntitiesOf(const World& world) {
    const auto* system = world.system<System>();
    if (system == nullptr) {
        return {};
    }

    const auto& live = system->live();
    return {live.begin(), live.end()};
}

} // namespace diorama

#pragma once

#include <cstdint>
#include <utility>

namespace diorama {

/// A handle to an entity of a World. It goes stale when the entity is destroyed, even if the slot is reused.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// False for "no entity". It says nothing about staleness; World::valid does.
    explicit operator bool() const { return index != 0; }

    auto operator<=>(const Entity&) const = default;
};

} // namespace diorama

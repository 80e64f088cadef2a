#pragma once

#include "engine/world/world.h"
#include <stdexcept>

namespace diorama {

/// For a function that scripts call, which fails if the World lacks that system.
template <class T>
T& needed(const World& world) {
    T* system = world.system<T>();
    return system != nullptr ? *system
                             : throw std::invalid_argument("no policy that the project allows brings this");
}

} // namespace diorama

#pragma once

#include <cstdint>

namespace diorama {

/// How often this thread has called `new`.
std::uint64_t allocationsSoFar();

} // namespace diorama

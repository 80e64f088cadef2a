#pragma once

#include <cstddef>
#include <functional>

namespace diorama {

/// Calls `work` with each number below `count`, on as many threads as are free, and waits for all.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same, while the caller's thread first does something else.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void()>& meanwhile);

} // namespace diorama

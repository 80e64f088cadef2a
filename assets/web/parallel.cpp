#include "assets/parallel.h"

// Threads would need headers that plain file hosts do not send, so in a browser the caller does all the work.

namespace diorama {

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    for (std::size_t number = 0; number < count; ++number) {
        work(number);
    }
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void()>& meanwhile) {
    forEachInParallel(count, work);
    meanwhile();
}

void forEachInEqualShares(std::size_t count, const std::function<void(std::size_t)>& work) {
    forEachInParallel(count, work);
}

std::size_t threadCount() {
    return 1;
}

std::size_t threadIndex() {
    return 0;
}

struct Workers::Pool {};

Workers::Workers() = default;

Workers::~Workers() = default;

// NOLINTNEXTLINE(performance-unnecessary-value-param): threads would keep it.
void Workers::enqueue(std::function<void()> work) {
    work();
}

} // namespace diorama

#include "tests/support/allocations.h"

#include <cstdlib>
#include <new>

namespace {

std::uint64_t& allocationCount() {
    thread_local std::uint64_t count = 0;
    return count;
}

} // namespace

std::uint64_t diorama::allocationsSoFar() {
    return allocationCount();
}

void* operator new(std::size_t size) {
    ++allocationCount();
    void* block = std::malloc(size > 0 ? size : 1);
    return block != nullptr ? block : throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

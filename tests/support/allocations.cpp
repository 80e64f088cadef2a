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

// Under a sanitizer the usual one would not come through the one above.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return operator new(size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

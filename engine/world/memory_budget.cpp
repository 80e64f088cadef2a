#include "engine/world/memory_budget.h"

#include <utility>

namespace diorama {

MemoryBudget::Charge::Charge(std::shared_ptr<std::size_t> used, std::size_t bytes)
    : used_(std::move(used)), bytes_(bytes) {
    *used_ += bytes;
}

MemoryBudget::Charge& MemoryBudget::Charge::operator=(Charge&& other) noexcept {
    std::swap(used_, other.used_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

MemoryBudget::Charge::~Charge() {
    if (used_) {
        *used_ -= bytes_;
    }
}

Result<void> MemoryBudget::checkRoomFor(std::size_t bytes) const {
    if (*used_ + bytes > mebibytes_ << 20) {
        return failure("out of memory: {} may use {} MiB together", subject_, mebibytes_);
    }
    return {};
}

std::size_t memoryOf(const Value& value) {
    std::size_t bytes = sizeof(Value) + value.text().size();
    for (const Value& item : value.items()) {
        bytes += memoryOf(item);
    }
    for (const auto& [key, member] : value.members()) {
        bytes += key.size() + memoryOf(member);
    }
    return bytes;
}

} // namespace diorama

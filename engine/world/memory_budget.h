#pragma once

#include "assets/result.h"
#include "engine/schema/value.h"

#include <memory>

namespace diorama {

/// Counts memory that scripts use outside Lua, so that they meet a limit before the machine does.
class MemoryBudget {
public:
    /// Bytes that count for as long as it lives, which may be longer than its budget.
    class Charge {
    public:
        Charge() = default;
        Charge(std::shared_ptr<std::size_t> used, std::size_t bytes);
        Charge(Charge&&) noexcept = default;
        Charge& operator=(Charge&& other) noexcept;
        ~Charge();

        std::size_t bytes() const { return used_ ? bytes_ : 0; }

    private:
        std::shared_ptr<std::size_t> used_;
        std::size_t bytes_ = 0;
    };

    /// `subject` completes "... may use 256 MiB together".
    MemoryBudget(const char* subject, std::size_t mebibytes) : subject_(subject), mebibytes_(mebibytes) {}

    /// Names the limit, if so many more bytes would pass it.
    Result<void> checkRoomFor(std::size_t bytes) const;

    Charge charge(std::size_t bytes) { return {used_, bytes}; }

private:
    const char* subject_;
    std::size_t mebibytes_;
    std::shared_ptr<std::size_t> used_ = std::make_shared<std::size_t>(0);
};

/// Roughly what a value takes, with all that it holds.
std::size_t memoryOf(const Value& value);

} // namespace diorama

#pragma once

#include "engine/history/cause.h"
#include <deque>
#include <variant>

namespace diorama {

using FrameNumber = std::uint32_t;

/// The values that one field has had, with the frame and the cause of each change.
class Series {
public:
    /// One that `holdsOnlyVectors` takes a third of the memory, and most changes are moves.
    Series(FieldValue value, bool holdsOnlyVectors)
        : latest_(std::move(value)), holdsOnlyVectors_(holdsOnlyVectors) {}

    /// Does nothing if it has that value already. Gives the bytes that it has grown by.
    std::size_t note(FrameNumber frame, FieldValue value, const SharedCause& cause);

    /// At the end of that frame.
    FieldValue valueAt(FrameNumber frame) const { return valueAfter(countUpTo(frame)); }

    std::size_t count() const;
    std::size_t countUpTo(FrameNumber frame) const;

    /// After so many changes.
    FieldValue valueAfter(std::size_t changes) const;
    FrameNumber frameOf(std::size_t change) const;
    const Cause& causeOf(std::size_t change) const;

    /// It keeps the change that is in force then.
    void forgetBefore(FrameNumber frame);
    std::size_t bytes() const { return sizeof(*this) + (changes_ ? changes_->bytes : 0); }

private:
    template <class T>
    struct Sample {
        FrameNumber frame;
        T value;
    };

    /// It holds from a change on, counted from the very first.
    struct Run {
        std::size_t start;
        SharedCause cause;
    };

    struct Changes {
        std::variant<std::deque<Sample<glm::vec3>>, std::deque<Sample<FieldValue>>> samples;
        std::size_t bytes = 0;
        const Cause* lastCause = nullptr;
        std::vector<Run> causes;
        std::size_t forgotten = 0;
        FieldValue first;
    };

    FieldValue latest_;
    bool holdsOnlyVectors_;
    std::unique_ptr<Changes> changes_;
};

} // namespace diorama

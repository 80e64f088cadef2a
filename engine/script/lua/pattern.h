#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

struct lua_State;

namespace diorama {

/// Matches Lua's patterns. Unlike Lua's own matcher it looks at the clock, so a pattern that backtracks for
/// ever is stopped like any endless loop.
class PatternMatcher {
public:
    /// The pattern is without the '^' that anchors it. Both texts must outlive the matcher.
    PatternMatcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), subject_(subject), pattern_(pattern) {}

    /// Where a match that begins at `start` ends. It throws for a malformed pattern.
    std::optional<std::size_t> matchAt(std::size_t start);

    /// Where the pattern next stands as plain text.
    std::optional<std::size_t> findPlain(std::size_t start);

    // These three are about the last match. If the pattern has no captures, the whole match stands in for the
    // first.

    int captureCount() const { return captureCount_; }

    /// An index of -1 is the whole match.
    void pushCapture(int index) const;

    /// Returns how many it pushed.
    int pushCaptures() const;

    /// Counts work, and now and then asks whether the time is up.
    void spend(std::size_t steps);

private:
    /// An offset in the subject, or nothing if there is no match.
    using End = std::optional<std::size_t>;

    struct Capture {
        enum class State : unsigned char { Open, Closed, Position };

        std::size_t start = 0;
        std::size_t end = 0;
        State state = State::Open;
    };

    /// These take an offset in the subject and one in the pattern, and match all that is left of the pattern.
    End matchRest(std::size_t at, std::size_t item);
    End matchItems(std::size_t at, std::size_t item);
    End openCapture(std::size_t at, std::size_t item);
    End closeCapture(std::size_t at, std::size_t item);
    End repeat(std::size_t at, std::string_view set, char quantifier, std::size_t rest);

    /// These match one item: %b, %f, or %1 to %9. They move `item` past it.
    End matchEscape(std::size_t at, std::size_t& item);
    End matchBalanced(std::size_t at, char open, char close);
    End matchCaptured(std::size_t at, int index);

    /// The item that stands for one character, such as "a", "%d" or "[^x-z]".
    std::string_view setAt(std::size_t item);
    bool isInSet(std::size_t at, std::string_view set);

    static constexpr int kMostCaptures = 32;

    lua_State* lua_;
    std::string_view subject_;
    std::string_view pattern_;
    std::array<Capture, kMostCaptures> captures_;
    int captureCount_ = 0;
    Capture whole_;
    int depth_ = 0;
    std::size_t steps_ = 0;
};

} // namespace diorama

#pragma once

#include "engine/schema/value.h"
#include <functional>
#include <optional>

namespace diorama {

/// Takes the items of one long list at the top of a text, which is read in pieces on several threads.
struct PieceSink {
    /// So many pieces are under way at most, each in a lane of its own.
    static constexpr std::size_t kLanes = 12;

    std::string_view list;

    /// On any thread, but on only one at a time for a lane.
    std::function<void(std::size_t lane, const Value& item)> take;

    /// A piece has had all its items taken. These calls come on the caller's thread, in the order of the
    /// text.
    std::function<void(std::size_t lane)> finish;

    /// On the caller's thread, with the number of bytes that have been read.
    std::function<void(std::size_t bytes)> tellProgress;

    /// About how large a piece is.
    std::size_t pieceBytes = 64 << 10;
};

/// Fills the buffer with the next bytes of a text, and returns how many there were.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

/// The text must outlive it.
ByteSource bytesOf(std::string_view text);

/// As `readQuickly`, but it never holds more than a few pieces. It also gives nothing if it has cut the text
/// in a wrong place, which few texts lead it to.
std::optional<Value> readInPieces(const ByteSource& source, const PieceSink& sink);

} // namespace diorama

#pragma once

#include "assets/files.h"
#include "serialization/json/source_map.h"

#include <functional>

namespace diorama {

/// Values are written, compared and freed by recursion.
inline constexpr std::size_t kDeepestNesting = 128;

/// Beyond this many keys, a repeated one is found through a set.
inline constexpr std::size_t kFewKeys = 16;

std::optional<SourceMap> readSource(const fs::path& file, Diagnostics& diagnostics);

/// Takes the items of one list at the top of a file as they are read, so that they need not all be held.
struct ItemSink {
    std::string_view list;

    /// The offset is roughly where in the text the item stands.
    std::function<void(Value item, std::size_t offset)> take;

    /// The items will come again from the first.
    std::function<void()> startOver;
};

/// Gives nothing if the text is not JSON. A repeated key is an error, and its value is kept under another
/// name.
std::optional<Value> readJson(const SourceMap& source, Diagnostics& diagnostics, const ItemSink& sink = {});

/// What `readJson` turns to for comments, and for saying what is wrong. It gives the same values.
std::optional<Value> readCarefully(const SourceMap& source, Diagnostics& diagnostics,
                                   const ItemSink& sink = {}, std::size_t deepest = kDeepestNesting);

} // namespace diorama

#pragma once

#include "assets/files.h"
#include "serialization/json/source_map.h"

#include <functional>

namespace diorama {

std::optional<SourceMap> readSource(const fs::path& file, Diagnostics& diagnostics);

/// Takes the items of one list at the top of a file as they are read, so that they need not all be held.
struct ItemSink {
    std::string_view list;
    std::function<void(Value item)> take;
};

/// Gives nothing if the text is not JSON. A repeated key is an error, and its value is kept under another
/// name.
std::optional<Value> readJson(const SourceMap& source, Diagnostics& diagnostics, const ItemSink& sink = {});

} // namespace diorama

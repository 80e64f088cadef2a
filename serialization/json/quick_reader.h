#pragma once

#include "serialization/json/json_reader.h"

namespace diorama {

/// Reads plain, faultless JSON several times faster than the reader that can explain what is wrong with a
/// text. For anything else it gives nothing, maybe after the sink has taken some items.
std::optional<Value> readQuickly(const SourceMap& source, const ItemSink& sink);

} // namespace diorama

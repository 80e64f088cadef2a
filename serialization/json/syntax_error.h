#pragma once

#include "serialization/json/source_map.h"

namespace diorama {

/// Explains, in a person's terms, why the parser gave up at `offset`.
Diagnostic explainSyntaxError(const SourceMap& source, std::size_t offset, std::string_view parserMessage);

} // namespace diorama

#pragma once

#include "editor/source/entity_source.h"

namespace diorama {

/// Brings a file into the source's project, converted if need be, and gives its path there.
/// What it did, or why it couldn't, is announced through `notice`.
Result<std::string> importFile(EntitySource& source, const fs::path& file, const std::string& folder);

} // namespace diorama

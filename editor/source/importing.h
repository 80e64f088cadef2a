#pragma once

#include "editor/source/entity_source.h"

namespace diorama {

/// Brings a file into the source's project, converted if need be, and gives its path there.
/// What it did, or why it couldn't, is announced through `notice`. Unless a game is playing, it is an undo
/// step.
Result<std::string> importFile(EntitySource& source, const fs::path& file, const std::string& folder,
                               Gesture gesture);

/// Copies a file of the project to a free name beside it, in the same way.
Result<std::string> duplicateFile(EntitySource& source, const std::string& path, Gesture gesture);

} // namespace diorama

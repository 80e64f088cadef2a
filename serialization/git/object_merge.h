#pragma once

#include "serialization/git/scene_merge.h"

namespace diorama {

/// Merges three versions of a file that is one JSON object, such as a material, field by field. Where both
/// sides have changed one field, the result has conflict markers round what they disagree on, and holds all
/// other changes.
MergedFile mergeObjectFiles(const Versions<std::string>& texts, const fs::path& file);

} // namespace diorama

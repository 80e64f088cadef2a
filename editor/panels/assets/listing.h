#pragma once

#include "assets/files.h"

namespace diorama {

/// False for what only clutters the panel: a hidden file, a model's buffer, and a folder of exports.
bool isWorthListing(const fs::path& file);

} // namespace diorama

#pragma once

#include "engine/world/services.h"

namespace diorama {

/// With what `assets.json` and `assets.text` read files by.
WorldServices withDataLoaders(WorldServices services);

/// Scripts may not read hidden files, such as `.env`, since an export takes whatever they read.
bool isHiddenPath(std::string_view path);

} // namespace diorama

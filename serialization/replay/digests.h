#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Differs if the tree, a flag or a plain field does.
std::string digestOfWorld(const World& world);

/// Empty if it cannot be read. Line ends do not count, since git changes them.
std::string digestOfFile(const fs::path& root, const std::string& path);

} // namespace diorama

#pragma once

#include "engine/world/world.h"
#include "serialization/project.h"

namespace diorama {

/// Differs if the tree, a flag or a plain field does.
std::string digestOfWorld(const World& world);

/// Empty if it cannot be read. Line ends do not count, since git changes them, nor does what an export
/// changes in the settings.
std::string digestOfFile(const Project& project, const std::string& path);

} // namespace diorama

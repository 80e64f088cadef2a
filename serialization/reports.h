#pragma once

#include "engine/world/world.h"

namespace diorama {

/// The World as it is now, depth first, an entity a line.
std::string dumpJson(const World& world);

/// A list with an object for each.
std::string diagnosticsJson(std::span<const Diagnostic> diagnostics);

} // namespace diorama

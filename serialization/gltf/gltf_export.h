#pragma once

#include "assets/files.h"
#include "engine/world/world.h"

namespace diorama {

/// Writes a World's live entities as one .glb file. With a `selection`, it takes only those and their
/// descendants, and their ancestors as empty nodes. It refuses to replace a file that the World is made from.
Result<void> exportGltf(const World& world, const fs::path& file, std::span<const Entity> selection = {});

} // namespace diorama

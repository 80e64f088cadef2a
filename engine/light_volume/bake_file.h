#pragma once

#include "assets/result.h"
#include "engine/render/probes.h"
#include "engine/world/world.h"

namespace diorama {

/// The folder of a project that holds all bakes. It is a cache, which can be deleted.
inline constexpr const char* kBakeFolder = "bakes";
inline constexpr const char* kBakeExtension = ".probes";

/// The project path of a volume's bake.
std::string bakePathOf(const World& world, Entity volume);

std::string encodeBake(const ProbeSet& set);
Result<ProbeSet> decodeBake(std::string_view bytes);

} // namespace diorama

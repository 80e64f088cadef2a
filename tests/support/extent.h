#pragma once

#include "engine/world/world.h"

namespace diorama {

/// The box around all meshes of a World, as they are posed, to the centimetre: "0,0,0 2,3,0".
std::string extentOf(World& world);

/// The same for the "entities" of a dump.
std::string extentOf(const Value& entities);

/// The same for one model, at that time of its first clip.
std::string extentAt(const std::string& glb, float seconds);

} // namespace diorama

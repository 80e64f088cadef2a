#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Replaces all entities by those of the scene at a project path. If that has errors, it only reports them.
/// An empty `reader` stands for that of the World's services.
void replaceScene(World& world, const std::string& path, const SceneReader& reader);

} // namespace diorama

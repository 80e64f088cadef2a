#pragma once

#include "engine/scene/edit.h"
#include "engine/world/world.h"

namespace diorama {

/// Adds the edits that leave an entity where it is in the world once it is under `newParent`.
/// Returns false if only its position can be kept, because the rest would need shear.
bool keepPlacement(const World& world, Entity entity, Entity newParent, Edits& out);

} // namespace diorama

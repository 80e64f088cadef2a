#pragma once

#include "engine/scene/edit.h"
#include "engine/world/world.h"

namespace diorama {

// Does to a World what an Edit, known to be sound, did to authored data.

/// For an InsertEntity, a RemoveEntity or a MoveEntity.
void followTreeEdit(World& world, const Edit& edit);

/// `authored` is the entity after an edit at `path`.
void followValueEdit(World& world, const SceneEntity& authored, PathView path);

} // namespace diorama

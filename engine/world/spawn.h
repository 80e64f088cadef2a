#pragma once

#include "engine/scene/scene.h"
#include "engine/world/world.h"

namespace diorama {

/// Builds a scene's entities in a World, under `parent` if there is one, and returns their roots.
/// It is all or nothing: after an error, nothing is left and nothing was ever live.
std::optional<std::vector<Entity>> spawn(World& world, const Scene& scene, Diagnostics& diagnostics,
                                         Entity parent = {});

/// Builds one entity, whatever is wrong with it. Both `spawn` and the editor's mirror go through here.
Entity spawnEntity(World& world, const SceneEntity& authored, Entity parent, Entity before, bool held);

/// Builds every entity, whatever is wrong with it, and returns the roots still held.
std::vector<Entity> spawnHeld(World& world, const Scene& scene, Entity parent = {});

} // namespace diorama

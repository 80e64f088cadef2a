#pragma once

#include "engine/scene/check.h"
#include "engine/scene/scene.h"
#include "engine/world/world.h"

namespace diorama {

class Staging;

/// Builds a scene's entities in a World, under `parent` if there is one, and returns their roots.
/// It is all or nothing: after an error, nothing is left and nothing was ever live.
/// If the scene was read through a Staging, that has part of it.
std::optional<std::vector<Entity>> spawn(World& world, const Scene& scene, Diagnostics& diagnostics,
                                         Entity parent = {}, Staging* staging = nullptr);

/// Reports what `spawn` would, and leaves nothing. Returns whether it would succeed.
bool trySpawn(World& world, const Scene& scene, Diagnostics& diagnostics, Staging* staging = nullptr);

/// Builds one entity, whatever is wrong with it. Both `spawn` and the editor's mirror go through here.
Entity spawnEntity(World& world, const SceneEntity& authored, Entity parent, Entity before, bool held);

/// Builds the members of an instance below its `entity`. For any other entity, and for a deferred instance,
/// it does nothing.
void spawnMembers(World& world, const SceneEntity& instance, Entity entity);

/// Where an entity goes whose parent in the Scene is `parent`: there, or below one of that one's members.
Entity placeBelow(const World& world, Entity parent, const SceneEntity& authored);

using AfterSpawning = std::function<void(Scene::Node)>;

/// Builds every entity, whatever is wrong with it, and returns the roots still held.
std::vector<Entity> spawnHeld(World& world, const Scene& scene, Entity parent = {},
                              const AfterSpawning& afterEach = {}, Staging* staging = nullptr);

/// Tells the systems that a scene has been built, and releases its roots.
void releaseScene(World& world, std::span<const Entity> roots);

/// Spawns one entity or instance from data as in a scene, with a `parent` that may be a reference. Under a
/// destroyed parent it gives a stale handle.
Result<Entity> createEntity(World& world, const Value& data);

/// A checker that knows what the World's scripts declare. By default it has the World's prefabs.
SceneChecker checkerFor(const World& world, const Scene& scene, const Prefabs* prefabs = nullptr);

/// What would be wrong with an entity in this World, apart from its assets.
Diagnostics checkAlone(const World& world, SceneEntity entity);

/// Gives the first error in an entity that a script wants, and reports its warnings.
Result<void> checkData(World& world, SceneEntity entity);

} // namespace diorama

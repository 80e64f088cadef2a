#pragma once

#include "engine/world/world.h"
#include <set>

namespace diorama {

using AssetPaths = std::set<std::string>;

/// Adds the texts in a value that may be paths of assets. Any thread may call these three.
void findAssetsIn(const Value& value, const Schema& schema, AssetPaths& out);

/// The same for the components and overrides of a scene's entities.
void findAssetsIn(const Scene& scene, const Schema& schema, AssetPaths& out);

/// The same for each prefab that has been read.
void findAssetsIn(const Prefabs& prefabs, const Schema& schema, AssetPaths& out);

/// Has workers load them, and puts those that are there into `kept`, which keeps them loaded. Returns whether
/// none is still loading.
bool preload(const World& world, const AssetPaths& paths, std::set<std::shared_ptr<const void>>& kept);

} // namespace diorama

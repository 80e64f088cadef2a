#pragma once

#include "assets/asset_cache.h"
#include "serialization/project.h"
#include "serialization/scene_reader.h"

namespace diorama {

/// A World that is set up as a project asks, with the assets that it loads.
class Game {
public:
    /// The schema must outlive it.
    Game(const Schema& schema, const Project& project)
        : assets_(project.root), world_(schema, assets_, project.config) {}

    /// Spawns a scene, all or nothing, and places what it reports in the scene's file.
    bool spawnScene(const SceneFile& file, Diagnostics& diagnostics);

    World& world() { return world_; }
    const World& world() const { return world_; }

private:
    AssetCache assets_;
    World world_;
};

/// Loads a target's scene into a World that is ready to step. Null if `diagnostics` ends up with an error.
std::unique_ptr<Game> loadGame(const Schema& schema, const Target& target, Diagnostics& diagnostics);

/// Reports all that is wrong with a scene, or with every scene of a whole project.
/// Returns the files that those scenes need.
std::vector<fs::path> checkTarget(const Schema& schema, const Target& target, Diagnostics& diagnostics);

std::vector<fs::path> checkScenes(const Schema& schema, const Project& project,
                                  const std::vector<fs::path>& scenes, Diagnostics& diagnostics);

/// A project's scene files, less one.
std::vector<fs::path> otherScenes(const Project& project, const fs::path& scene);

} // namespace diorama

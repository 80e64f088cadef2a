#pragma once

#include "assets/asset_cache.h"
#include "serialization/project.h"
#include "serialization/scene_reader.h"

namespace diorama {

/// A World that is set up as a project asks, with its plugins and the assets that it loads.
class Game {
public:
    /// By default nothing runs in it. It gives the services their `readScene`.
    /// With a `store` of the same project, it shares that one's assets.
    Game(const Schema& base, const Project& project, WorldServices services = {.plays = false},
         std::shared_ptr<AssetStore> store = {});

    /// What is wrong with the project's plugins, policies and pipeline.
    const Diagnostics& problems() const { return problems_; }
    /// The files that were read for its entities and plugins.
    std::vector<fs::path> filesUsed() const;

    /// Spawns a scene, all or nothing, and places what it reports in the scene's file.
    /// If `diagnostics` has an error already, it only checks the scene, so that no script wakes.
    void spawnScene(SceneFile file, Diagnostics& diagnostics);

    /// The same for a scene's file, with what it reports in the order of its lines. It leaves refreshing the
    /// World to the caller.
    void spawnFile(const fs::path& scene, Diagnostics& diagnostics);

    /// The same, with all that the systems' audits find.
    void auditFile(const fs::path& scene, Diagnostics& diagnostics);

    World& world() { return world_; }
    const World& world() const { return world_; }

private:
    enum class Audit : bool { No, Yes };

    void spawnFile(const fs::path& scene, Diagnostics& diagnostics, Audit audit);
    void spawnUnrefreshed(SceneFile file, Diagnostics& diagnostics, Audit audit, Staging* staging);

    Diagnostics problems_;
    Schema schema_;
    AssetCache assets_;
    World world_;
};

/// Loads a target's scene into a World that is ready to step. Null if `diagnostics` ends up with an error.
std::unique_ptr<Game> loadGame(const Schema& schema, const Target& target, WorldServices services,
                               Diagnostics& diagnostics);

/// Reports all that is wrong with a scene, or with every scene of a whole project.
/// Returns the files that those scenes need.
std::vector<fs::path> checkTarget(const Schema& schema, const Target& target, Diagnostics& diagnostics);

std::vector<fs::path> checkScenes(const Schema& schema, const Project& project,
                                  const std::vector<fs::path>& scenes, Diagnostics& diagnostics);

/// A project's scene files, less one.
std::vector<fs::path> otherScenes(const Project& project, const fs::path& scene);

} // namespace diorama

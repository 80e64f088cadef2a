#include "serialization/game.h"

#include "engine/world/spawn.h"
#include "serialization/project_files.h"

#include <algorithm>

namespace diorama {
namespace {

void append(Diagnostics& all, Diagnostics more) {
    std::ranges::move(more, std::back_inserter(all));
}

void spawnFile(Game& game, const fs::path& scene, Diagnostics& diagnostics) {
    Diagnostics found;
    if (const std::optional<SceneFile> file = readSceneFile(scene, found)) {
        game.spawnScene(*file, found);
    }

    std::ranges::stable_sort(found, {},
                             [](const Diagnostic& each) { return std::pair(each.line, each.column); });
    append(diagnostics, std::move(found));
}

} // namespace

bool Game::spawnScene(const SceneFile& file, Diagnostics& diagnostics) {
    const bool spawned = spawn(world_, file.scene, diagnostics).has_value();
    file.source.locate(diagnostics);
    return spawned;
}

std::unique_ptr<Game> loadGame(const Schema& schema, const Target& target, Diagnostics& diagnostics) {
    auto game = std::make_unique<Game>(schema, target.project);
    append(diagnostics, target.project.problemsIn(game->world()));
    spawnFile(*game, target.scene, diagnostics);
    return hasErrors(diagnostics) ? nullptr : std::move(game);
}

std::vector<fs::path> checkTarget(const Schema& schema, const Target& target, Diagnostics& diagnostics) {
    std::vector<fs::path> scenes =
        target.isWholeProject ? otherScenes(target.project, target.scene) : std::vector<fs::path>();
    scenes.insert(scenes.begin(), target.scene);
    return checkScenes(schema, target.project, scenes, diagnostics);
}

std::vector<fs::path> otherScenes(const Project& project, const fs::path& scene) {
    std::vector<fs::path> scenes;
    for (const fs::path& file : projectFiles(project.root)) {
        if (file.string().ends_with(kSceneSuffix) &&
            pathInProject(project.root, scene) != pathInProject(project.root, file)) {
            scenes.push_back(forDisplay(file));
        }
    }
    return scenes;
}

std::vector<fs::path> checkScenes(const Schema& schema, const Project& project,
                                  const std::vector<fs::path>& scenes, Diagnostics& diagnostics) {
    Game game(schema, project);
    World& world = game.world();
    append(diagnostics, project.problemsIn(world));

    for (const fs::path& scene : scenes) {
        spawnFile(game, scene, diagnostics);
        while (const Entity root = world.firstChild({})) {
            world.destroy(root);
        }
    }
    return world.assets().loadedFiles();
}

} // namespace diorama

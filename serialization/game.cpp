#include "serialization/game.h"

#include "engine/script/plugins/plugins.h"
#include "engine/world/spawn.h"
#include "serialization/project_files.h"
#include "serialization/spelling.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

void append(Diagnostics& all, Diagnostics more) {
    std::ranges::move(more, std::back_inserter(all));
}

void spawnFile(Game& game, const fs::path& scene, Diagnostics& diagnostics) {
    const std::ptrdiff_t known = std::ssize(diagnostics);
    if (std::optional<SceneFile> file = readSceneFile(scene, game.world().schema(), diagnostics)) {
        game.spawnScene(std::move(*file), diagnostics);
    }

    std::ranges::stable_sort(diagnostics.begin() + known, diagnostics.end(), {}, [](const Diagnostic& each) {
        return std::tie(each.file, each.line, each.column);
    });
}

WorldServices readingFrom(const fs::path& root, const Schema& schema, WorldServices services) {
    services.readScene = [root, &schema](const std::string& path,
                                         Diagnostics& diagnostics) -> std::optional<LoadedScene> {
        const Result<std::string> text = readWithin(root, path);
        if (!text) {
            diagnostics.push_back({.file = path, .message = text.error()});
            return std::nullopt;
        }

        std::optional<SceneFile> file =
            readScene({forDisplay(root / path).string(), *text}, schema, diagnostics);
        if (!file) {
            return std::nullopt;
        }
        return LoadedScene{
            std::move(file->scene),
            [source = std::move(file->source)](std::span<Diagnostic> found) { source.locate(found); }};
    };
    return services;
}

WorldConfig configOf(const Project& project, const Schema& schema) {
    WorldConfig config = project.config;
    if (const Respelt policies = respellPolicies(project.settings["policies"], schema);
        policies && config.policies) {
        std::ranges::transform(policies->items(), config.policies->begin(), &Value::text);
    }
    return config;
}

} // namespace

Game::Game(const Schema& base, const Project& project, WorldServices services,
           std::shared_ptr<AssetStore> store)
    : schema_(project.extend(base, problems_)),
      assets_(store ? std::move(store) : std::make_shared<AssetStore>(project.root)),
      world_(schema_, assets_, configOf(project, schema_),
             readingFrom(project.root, schema_, std::move(services))) {
    append(problems_, world_.configProblems());
    project.source.locate(problems_);
}

std::vector<fs::path> Game::filesUsed() const {
    Names scripts = world_.systemFiles();
    std::ranges::move(pluginFiles(schema_), std::back_inserter(scripts));

    std::vector<fs::path> files = withFilesTheyName(scripts, assets_.root());
    std::ranges::move(assets_.files(), std::back_inserter(files));
    return files;
}

void Game::spawnScene(SceneFile file, Diagnostics& diagnostics) {
    if (hasErrors(diagnostics)) {
        trySpawn(world_, file.scene, diagnostics);
    } else {
        spawn(world_, std::move(file.scene), diagnostics);
        world_.refresh();
    }
    file.source.locate(diagnostics);
}

std::unique_ptr<Game> loadGame(const Schema& schema, const Target& target, WorldServices services,
                               Diagnostics& diagnostics) {
    auto game = std::make_unique<Game>(schema, target.project, std::move(services));
    append(diagnostics, game->problems());
    spawnFile(*game, target.scene, diagnostics);
    append(diagnostics, game->world().fileProblems());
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
    append(diagnostics, game.problems());

    for (const fs::path& scene : scenes) {
        spawnFile(game, scene, diagnostics);
        while (const Entity root = world.firstChild({})) {
            world.destroy(root);
        }
    }
    append(diagnostics, world.fileProblems());

    // A prefab is checked by itself, and again with each scene that places it.
    std::set<std::string> told;
    std::erase_if(diagnostics, [&](const Diagnostic& each) { return !told.insert(each.text()).second; });
    return game.filesUsed();
}

} // namespace diorama

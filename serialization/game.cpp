#include "serialization/game.h"

#include "engine/script/plugins/plugins.h"
#include "engine/world/spawn.h"
#include "serialization/project_files.h"
#include "serialization/spelling.h"

#include "assets/asset_store.h"
#include "engine/world/staging.h"
#include "serialization/data_files.h"
#include "serialization/storage_file.h"
#include <algorithm>
#include <set>

namespace diorama {
namespace {

void append(Diagnostics& all, Diagnostics more) {
    std::ranges::move(more, std::back_inserter(all));
}

std::optional<LoadedScene> sceneFrom(Result<std::string> text, const fs::path& root, const std::string& path,
                                     const Schema& schema, Diagnostics& diagnostics) {
    if (!text) {
        diagnostics.push_back({.file = path, .message = text.error()});
        return std::nullopt;
    }

    std::optional<SceneFile> file =
        readScene({forDisplay(root / path).string(), std::move(*text)}, schema, diagnostics);
    if (!file) {
        return std::nullopt;
    }
    return LoadedScene{std::move(file->scene), [source = std::move(file->source)](
                                                   std::span<Diagnostic> found) { source.locate(found); }};
}

WorldServices readingFrom(AssetCache& assets, const Schema& schema, WorldServices services) {
    services.readScene = [&assets, &schema](const std::string& path, Diagnostics& diagnostics) {
        return sceneFrom(assets.readSource(path), assets.root(), path, schema, diagnostics);
    };
    services.readSceneAside = [root = assets.root(), &schema](const std::string& path,
                                                              Diagnostics& diagnostics) {
        return sceneFrom(readWithin(root, path), root, path, schema, diagnostics);
    };
    return withDataLoaders(std::move(services));
}

WorldServices withSettingsOf(const Project& project, WorldServices services) {
    services.settings = project.settings;
    useStorageOf(project, services);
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
             readingFrom(assets_, schema_, withSettingsOf(project, std::move(services)))) {
    append(problems_, world_.configProblems());
    project.source.locate(problems_);
}

std::vector<fs::path> Game::filesUsed() const {
    Names scripts = assets_.sources();
    std::ranges::move(pluginFiles(schema_), std::back_inserter(scripts));

    std::vector<fs::path> files = withFilesTheyName(scripts, assets_.root(), schema_);
    std::ranges::move(assets_.files(), std::back_inserter(files));
    return files;
}

void Game::spawnUnrefreshed(SceneFile file, Diagnostics& diagnostics, Audit audit, Staging* staging) {
    if (hasErrors(diagnostics)) {
        trySpawn(world_, file.scene, diagnostics, staging);
    } else {
        spawn(world_, file.scene, diagnostics, {}, staging);
    }
    file.scene = {};

    world_.runDeferred();
    std::ranges::copy_if(world_.fileProblems(), std::back_inserter(diagnostics),
                         [](const Diagnostic& each) { return !each.entity.empty(); });
    if (audit == Audit::Yes) {
        world_.refresh();
        for (const auto& system : world_.systems()) {
            system->audit(diagnostics);
        }
    }
    file.source.locate(diagnostics);
}

void Game::spawnScene(SceneFile file, Diagnostics& diagnostics) {
    spawnUnrefreshed(std::move(file), diagnostics, Audit::No, nullptr);
    world_.refresh();
}

void Game::spawnFile(const fs::path& scene, Diagnostics& diagnostics) {
    spawnFile(scene, diagnostics, Audit::No);
}

void Game::auditFile(const fs::path& scene, Diagnostics& diagnostics) {
    spawnFile(scene, diagnostics, Audit::Yes);
}

void Game::spawnFile(const fs::path& scene, Diagnostics& diagnostics, Audit audit) {
    const std::ptrdiff_t known = std::ssize(diagnostics);
    world_.setScenePath(pathInProject(assets_.root(), scene));
    Staging staging(world_);
    if (std::optional<SceneFile> file = streamSceneFile(scene, schema_, staging, diagnostics)) {
        spawnUnrefreshed(std::move(*file), diagnostics, audit, &staging);
    }

    std::ranges::stable_sort(diagnostics.begin() + known, diagnostics.end(), {}, [](const Diagnostic& each) {
        return std::tie(each.file, each.line, each.column);
    });
}

std::unique_ptr<Game> loadGame(const Schema& schema, const Target& target, WorldServices services,
                               Diagnostics& diagnostics) {
    auto game = std::make_unique<Game>(schema, target.project, std::move(services));
    append(diagnostics, game->problems());
    game->spawnFile(target.scene, diagnostics);
    game->world().refresh();
    std::ranges::copy_if(game->world().fileProblems(), std::back_inserter(diagnostics),
                         [](const Diagnostic& each) { return each.entity.empty(); });
    return hasErrors(diagnostics) ? nullptr : std::move(game);
}

} // namespace diorama

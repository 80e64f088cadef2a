#include "serialization/bake/project_bakes.h"

#include "engine/light_volume/bake/baker.h"
#include "engine/light_volume/bake_file.h"
#include "engine/light_volume/light_volumes.h"
#include "serialization/atomic_file.h"
#include "serialization/game.h"

namespace diorama {

namespace {

Result<void> bakeVolume(const World& world, Entity volume, const fs::path& scene, const BakeOptions& options,
                        BakeInputReader& reader) {
    return reader.read(world, volume).and_then([&](const BakeInputs& inputs) -> Result<void> {
        const std::shared_ptr<const ProbeSet>& old = world.get<BakedLight>(volume)->probes;
        if (old && old->digest == inputs.digest && !options.redoesAll) {
            options.onVolume(scene, world.label(volume), nullptr);
            return {};
        }

        return bake({.inputs = inputs, .stop = options.stop, .onProgress = options.onProgress})
            .and_then([&](const ProbeSet& probes) {
                return writeBake(world.assets().root(), bakePathOf(world, volume), probes).map([&] {
                    options.onVolume(scene, world.label(volume), &probes);
                });
            });
    });
}

std::unique_ptr<Game> loadUnsaved(const Schema& schema, const Target& target, const std::string& text,
                                  Diagnostics& diagnostics) {
    auto game = std::make_unique<Game>(schema, target.project);
    game->world().setScenePath(pathInProject(target.project.root, target.scene));
    if (std::optional<SceneFile> file =
            readScene({target.scene.string(), text}, game->world().schema(), diagnostics)) {
        game->spawnScene(std::move(*file), diagnostics);
    }
    return hasErrors(diagnostics) ? nullptr : std::move(game);
}

void deleteOtherBakes(const fs::path& root, const std::set<std::string>& kept) {
    std::error_code error;
    if (fs::is_symlink(root / kBakeFolder, error)) {
        return;
    }

    for (const std::string& name : listFiles(root / kBakeFolder, SIZE_MAX)) {
        const fs::path path = fs::path(kBakeFolder) / name;
        if (name.ends_with(kBakeExtension) && !kept.contains(path.generic_string())) {
            fs::remove(root / path, error);
        }
    }
}

} // namespace

Result<void> writeBake(const fs::path& root, const std::string& path, const ProbeSet& probes) {
    std::error_code error;
    const bool isFirst = !fs::exists(root / kBakeFolder, error);
    fs::create_directories((root / path).parent_path(), error);

    // A bake cannot be merged, and anyone can make it again.
    const Result<void> ignored =
        isFirst ? writeAtomically(root / kBakeFolder / ".gitignore", "*\n") : Result<void>();
    return ignored.and_then([&] { return writeAtomically(root / path, encodeBake(probes)); });
}

void bakeTarget(const Schema& schema, const Target& target, const BakeOptions& options,
                Diagnostics& diagnostics) {
    std::vector<fs::path> scenes =
        target.isWholeProject ? otherScenes(target.project, target.scene) : std::vector<fs::path>();
    scenes.insert(scenes.begin(), target.scene);

    BakeInputReader reader;
    std::set<std::string> paths;
    for (const fs::path& scene : scenes) {
        Diagnostics found;
        const std::unique_ptr<Game> game =
            options.unsavedText && scene == target.scene
                ? loadUnsaved(schema, target, *options.unsavedText, found)
                : loadGame(schema, {target.project, scene}, {.plays = false}, found);
        std::ranges::copy_if(found, std::back_inserter(diagnostics),
                             [](const Diagnostic& each) { return each.severity == Severity::Error; });
        const LightVolumes* volumes = game ? game->world().system<LightVolumes>() : nullptr;
        if (volumes == nullptr) {
            continue;
        }

        const World& world = game->world();
        for (const Entity volume : volumes->all()) {
            paths.insert(bakePathOf(world, volume));
        }
        for (const Entity volume : volumes->live()) {
            if (const Result<void> done = bakeVolume(world, volume, scene, options, reader); !done) {
                diagnostics.push_back({.file = scene.string(),
                                       .entity = world.id(volume),
                                       .entityName = world.name(volume),
                                       .message = "it was not baked: " + done.error()});
            }
        }
    }

    if (options.deletesUnused && target.isWholeProject && !hasErrors(diagnostics)) {
        deleteOtherBakes(target.project.root, paths);
    }
}

} // namespace diorama

#include "assets/asset_store.h"
#include "serialization/game.h"
#include "serialization/git/project_walk.h"

#include "engine/world/component_file.h"
#include "serialization/project_files.h"
#include "serialization/scripting/project_rules.h"
#include <algorithm>
#include <set>

namespace diorama {

namespace {

std::vector<fs::path> auditScenes(const Schema& schema, const Project& project,
                                  const std::shared_ptr<AssetStore>& store,
                                  const std::vector<fs::path>& scenes, Diagnostics& diagnostics) {
    Game game(schema, project, {.plays = false}, store);
    World& world = game.world();
    std::ranges::copy(game.problems(), std::back_inserter(diagnostics));

    for (const fs::path& scene : scenes) {
        game.auditFile(scene, diagnostics);
        while (const Entity root = world.firstChild({})) {
            world.destroy(root);
        }
    }
    std::ranges::move(world.fileProblems(), std::back_inserter(diagnostics));

    // A prefab is checked by itself, and again with each scene that places it.
    std::set<std::string> told;
    std::erase_if(diagnostics, [&](const Diagnostic& each) { return !told.insert(each.text()).second; });
    return game.filesUsed();
}

/// Rules read a scene as it is written, broken entities too, so they need a mirror and not a spawned World.
void checkRules(const Schema& schema, const Project& project, const std::shared_ptr<AssetStore>& store,
                const fs::path& scene, Diagnostics& diagnostics) {
    Game game(schema, project, {.plays = false}, store);
    Diagnostics reportedAlready;
    std::optional<SceneFile> file = readSceneFile(scene, game.world().schema(), reportedAlready);
    if (!file) {
        return;
    }

    const Mirror mirror(file->scene, game.world());
    game.world().refresh();
    Diagnostics found = ProjectRules(project, game.world(), mirror).check();
    file->source.locate(found);

    // A plugin's own fault comes with each scene.
    std::erase_if(found, [&](const Diagnostic& each) {
        return each.entity.empty() && std::ranges::count(diagnostics, each) > 0;
    });
    std::ranges::move(found, std::back_inserter(diagnostics));
}

/// Such as materials. Here their faults have lines, and show whether or not anything uses them.
void checkComponentFiles(const Schema& schema, const Project& project, Diagnostics& diagnostics) {
    walkProject(project.root, [&](const ProjectEntry& entry) {
        const bool isOwn = entry.standing == ProjectEntry::Standing::Own;
        const ComponentType* type = isOwn && !entry.isFolder ? componentOfFile(schema, entry.path) : nullptr;
        const std::optional<SourceMap> source =
            type != nullptr ? readSource(forDisplay(project.root / entry.path), diagnostics) : std::nullopt;

        if (const std::optional<Value> file = source ? readJson(*source, diagnostics) : std::nullopt) {
            Diagnostics found;
            fieldsOfFile(*type, *file, found);
            source->locate(found);
            std::ranges::move(found, std::back_inserter(diagnostics));
        }
        return isOwn;
    });
}

} // namespace

std::vector<fs::path> checkTarget(const Schema& schema, const Target& target, Diagnostics& diagnostics) {
    std::vector<fs::path> scenes =
        target.isWholeProject ? otherScenes(target.project, target.scene) : std::vector<fs::path>();
    scenes.insert(scenes.begin(), target.scene);

    const auto store = std::make_shared<AssetStore>(target.project.root);
    std::vector<fs::path> used = auditScenes(schema, target.project, store, scenes, diagnostics);

    if (target.isWholeProject) {
        checkComponentFiles(schema, target.project, diagnostics);
    }
    if (!target.project.editorPlugins.empty()) {
        for (const fs::path& scene : scenes) {
            checkRules(schema, target.project, store, scene, diagnostics);
        }
    }
    return used;
}

std::vector<fs::path> otherScenes(const Project& project, const fs::path& scene) {
    std::vector<fs::path> scenes;
    walkProject(project.root, [&](const ProjectEntry& entry) {
        const bool isOwn = entry.standing == ProjectEntry::Standing::Own;
        if (isOwn && !entry.isFolder && entry.path.ends_with(kSceneSuffix) &&
            entry.path != pathInProject(project.root, scene)) {
            scenes.push_back(forDisplay(project.root / entry.path));
        }
        return isOwn;
    });
    return scenes;
}

std::vector<fs::path> checkScenes(const Schema& schema, const Project& project,
                                  const std::vector<fs::path>& scenes, Diagnostics& diagnostics) {
    return auditScenes(schema, project, std::make_shared<AssetStore>(project.root), scenes, diagnostics);
}

} // namespace diorama

#include "engine/world/replace_scene.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "engine/world/spawn.h"

namespace diorama {

namespace {

void destroyAllButSurvivors(World& world) {
    std::vector<Entity> survivors;
    for (const auto& system : world.systems()) {
        system->liftSurvivors(survivors);
    }

    std::vector<Entity> old;
    for (Entity root = world.firstChild({}); root; root = world.nextSibling(root)) {
        if (std::ranges::count(survivors, root) == 0) {
            old.push_back(root);
        }
    }
    for (const Entity root : old) {
        world.destroy(root);
    }
}

/// A survivor that comes back to its own scene stands for the one that is written there.
void leaveOutTakenIds(Scene& scene, World& world, const std::string& path) {
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        const SceneEntity* twin = scene.find(world.id(entity));
        if (twin != nullptr && twin->name != world.name(entity)) {
            world.report({.severity = Severity::Warning,
                          .file = path,
                          .entity = twin->id,
                          .entityName = twin->name,
                          .message = fmt::format(
                              "it is left out, since '{}' has the same id and has outlasted the last scene",
                              world.label(entity)),
                          .fix = "give it another id"});
        }
        if (twin != nullptr) {
            scene.apply(RemoveEntity{world.id(entity)});
        }
    }
}

} // namespace

void replaceScene(World& world, const std::string& path, const SceneReader& reader) {
    Diagnostics diagnostics;
    const SceneReader& read = reader ? reader : world.services().readScene;
    std::optional<LoadedScene> loaded = read ? read(path, diagnostics) : std::nullopt;

    // A trial first, since the new ids can be taken only once the old entities are gone.
    const bool canSpawn = loaded && trySpawn(world, loaded->scene, diagnostics);

    if (loaded) {
        loaded->locate(diagnostics);
    }
    for (Diagnostic& diagnostic : diagnostics) {
        if (!loaded) {
            diagnostic.message.insert(0, "world:load cannot read it: ");
        }
        world.report(diagnostic);
    }
    if (!canSpawn || hasErrors(diagnostics)) {
        return;
    }

    destroyAllButSurvivors(world);
    leaveOutTakenIds(loaded->scene, world, path);
    for (const auto& system : world.systems()) {
        system->onSceneEnded();
    }
    world.setScenePath(normalPath(path));

    releaseScene(world, spawnHeld(world, loaded->scene));
    world.assets().store()->releaseUnused();
}

} // namespace diorama

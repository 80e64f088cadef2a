#include "engine/world/spawn.h"

#include "engine/scene/check.h"

namespace diorama {

Entity spawnEntity(World& world, const SceneEntity& authored, Entity parent, Entity before, bool held) {
    const Entity entity = world.create({authored.id, authored.name, parent, before, authored.active, held});
    world.compose(entity, authored.policies, authored.components);
    return entity;
}

std::vector<Entity> spawnHeld(World& world, const Scene& scene, Entity parent) {
    std::vector<Entity> roots;
    std::vector<Entity> entityAt(scene.tree().capacity());
    entityAt[Tree::kTop] = parent;

    scene.forEach([&](Scene::Node node, const SceneEntity& authored) {
        const Scene::Node above = scene.tree().parent(node);
        entityAt[node] = spawnEntity(world, authored, entityAt[above], {}, above == Tree::kTop);
        if (above == Tree::kTop) {
            roots.push_back(entityAt[node]);
        }
    });
    return roots;
}

std::optional<std::vector<Entity>> spawn(World& world, const Scene& scene, Diagnostics& diagnostics,
                                         Entity parent) {
    if (parent && !world.valid(parent)) {
        return std::nullopt;
    }

    const std::size_t first = diagnostics.size();
    SceneChecker(world.schema(), world.recipes(), scene).checkAll(diagnostics);

    // Even a scene with errors is built, so that one run reports its missing assets as well.
    std::vector<Entity> roots = spawnHeld(world, scene, parent);
    for (const Entity root : roots) {
        for (Entity entity = root; entity; entity = world.next(entity, root)) {
            std::ranges::move(world.initFailures(entity), std::back_inserter(diagnostics));
        }
    }

    const bool failed = hasErrors(std::span(diagnostics).subspan(first));
    for (const Entity root : roots) {
        failed ? world.destroy(root) : world.release(root);
    }
    return failed ? std::nullopt : std::optional(std::move(roots));
}

} // namespace diorama

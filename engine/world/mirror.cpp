#include "engine/world/mirror.h"

#include "engine/world/spawn.h"

#include <algorithm>

namespace diorama {

Mirror::Mirror(Scene& scene, World& world) : scene_(scene), world_(world) {
    for (const Entity root : spawnHeld(world, scene)) {
        world.release(root);
    }

    const SceneChecker checker(world.schema(), world.recipes(), scene);
    scene.forEach([&](Scene::Node node, const SceneEntity&) { watchIfNeeded(checker, node); });
}

Result<Edits> Mirror::apply(std::span<const Edit> edits) {
    Result<Edits> inverses = scene_.apply(edits);
    if (inverses) {
        const SceneChecker checker(world_.schema(), world_.recipes(), scene_);
        for (const Edit& edit : edits) {
            follow(edit, checker);
        }
        std::erase_if(watched_, [&](const std::string& id) { return scene_.find(id) == nullptr; });
    }
    return inverses;
}

Diagnostics Mirror::problems() const {
    const SceneChecker checker(world_.schema(), world_.recipes(), scene_);

    Diagnostics problems;
    checker.checkTop(problems);
    for (const std::string& id : watched_) {
        checker.checkEntity(scene_.nodeOf(id), problems);
    }
    std::ranges::move(world_.initFailures(), std::back_inserter(problems));
    return problems;
}

Diagnostics Mirror::problemsOf(std::string_view id) const {
    Diagnostics problems;
    if (const Scene::Node node = scene_.nodeOf(id); node != Tree::kTop) {
        SceneChecker(world_.schema(), world_.recipes(), scene_).checkEntity(node, problems);
        std::ranges::move(world_.initFailures(world_.find(id)), std::back_inserter(problems));
    }
    return problems;
}

void Mirror::follow(const Edit& edit, const SceneChecker& checker) {
    const std::string_view id = subjectOf(edit);

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        for (const auto& [authored, parent] : insert->subtree) {
            const bool isRoot = authored.id == id;
            spawnEntity(world_, authored, world_.find(parent),
                        isRoot ? world_.find(insert->before) : Entity(), isRoot);
            watchIfNeeded(checker, scene_.nodeOf(authored.id));
        }
        world_.release(world_.find(id));
    } else if (std::holds_alternative<RemoveEntity>(edit)) {
        world_.destroy(world_.find(id));
    } else if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        world_.setParent(world_.find(id), world_.find(move->parent), world_.find(move->before));
    } else if (const Scene::Node node = scene_.nodeOf(id); node != Tree::kTop) {
        // The scene already has the later edits too, which only brings the entity to its final state sooner.
        followValue(scene_.at(node), pathOf(edit));
        watchIfNeeded(checker, node);
    }
}

void Mirror::followValue(const SceneEntity& authored, PathView path) {
    const Entity entity = world_.find(authored.id);
    const std::string& key = path.front();

    if (key == "name") {
        world_.setName(entity, authored.name);
    } else if (key == "active") {
        world_.setActive(entity, authored.active);
    } else if (key == "policies") {
        world_.compose(entity, authored.policies, authored.components);
    } else if (key == kComponentsKey) {
        for (const ComponentId component : world_.recipe(entity).components) {
            const ComponentType& type = world_.schema().components[component];
            if (!type.derived && (path.size() == 1 || path[1] == type.name)) {
                world_.configure(entity, component, authored.components[type.name]);
            }
        }
    }
}

void Mirror::watchIfNeeded(const SceneChecker& checker, Scene::Node node) {
    Diagnostics problems;
    if (node != Tree::kTop && (checker.checkEntity(node, problems) || !problems.empty())) {
        watched_.insert(scene_.at(node).id);
    } else {
        watched_.erase(scene_.at(node).id);
    }
}

} // namespace diorama

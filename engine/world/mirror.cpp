#include "engine/world/mirror.h"

#include "engine/world/follow.h"
#include "engine/world/spawn.h"

#include <algorithm>

namespace diorama {

Mirror::Mirror(Scene& scene, World& world) : scene_(scene), world_(world) {
    for (const Entity root : spawnHeld(world, scene)) {
        world.release(root);
    }

    recheck();
}

void Mirror::recheck() {
    const SceneChecker checker = checkerFor(world_, scene_);
    scene_.forEach([&](Scene::Node node, const SceneEntity&) { watchIfNeeded(checker, node); });
}

Result<Edits> Mirror::apply(std::span<const Edit> edits) {
    Result<Edits> inverses = scene_.apply(edits);
    if (inverses) {
        const SceneChecker checker = checkerFor(world_, scene_);
        for (const Edit& edit : edits) {
            follow(edit, checker);
        }
        std::erase_if(watched_, [&](const std::string& id) { return scene_.find(id) == nullptr; });
    }
    return inverses;
}

Diagnostics Mirror::problems() const {
    const SceneChecker checker = checkerFor(world_, scene_);

    Diagnostics problems;
    checker.checkTop(problems);
    for (const std::string& id : watched_) {
        checker.checkEntity(scene_.nodeOf(id), problems);
    }
    std::ranges::move(world_.initFailures(), std::back_inserter(problems));
    std::ranges::move(world_.fileProblems(), std::back_inserter(problems));
    return problems;
}

Diagnostics Mirror::problemsOf(std::string_view id) const {
    Diagnostics problems;
    if (const Scene::Node node = scene_.nodeOf(id); node != Tree::kTop) {
        checkerFor(world_, scene_).checkEntity(node, problems);
        std::ranges::move(world_.initFailures(world_.find(id)), std::back_inserter(problems));
    }
    return problems;
}

void Mirror::follow(const Edit& edit, const SceneChecker& checker) {
    if (pathOf(edit).empty()) {
        followTreeEdit(world_, edit);
    } else if (const Scene::Node node = scene_.nodeOf(subjectOf(edit)); node != Tree::kTop) {
        // The scene already has the later edits too, which only brings the entity to its final state sooner.
        followValueEdit(world_, scene_.at(node), pathOf(edit));
        watchIfNeeded(checker, node);
    }

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        for (const PlacedEntity& placed : insert->subtree) {
            watchIfNeeded(checker, scene_.nodeOf(placed.entity.id));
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

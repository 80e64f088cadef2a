#include "engine/world/mirror.h"

#include "engine/world/follow.h"
#include "engine/world/spawn.h"

#include <algorithm>

namespace diorama {

Mirror::Mirror(Scene& scene, World& world, const Progress& progress) : scene_(scene), world_(world) {
    const SceneChecker checker = checkerFor(world_, scene_);
    std::size_t done = 0;
    const auto afterEach = [&](Scene::Node node) {
        check(checker, node);
        progress.tell(++done, scene.size());
    };

    for (const Entity root : spawnHeld(world, scene, {}, afterEach)) {
        world.release(root);
    }
}

void Mirror::check(const SceneChecker& checker, Scene::Node node) {
    instances_.note(scene_.at(node));
    watch_.update(checker, node);
}

Result<Edits> Mirror::apply(std::span<const Edit> edits) {
    Result<Edits> inverses = scene_.apply(edits);
    if (!inverses) {
        return inverses;
    }

    const SceneChecker checker = checkerFor(world_, scene_);
    for (std::size_t index = 0; index < edits.size(); ++index) {
        if (index + 1 < edits.size()) {
            world_.prefetch(subjectOf(edits[index + 1]));
        }
        follow(edits[index], checker);
    }
    instances_.catchUp();

    return inverses;
}

SceneEntity Mirror::find(std::string_view id) const {
    return world_.prefabs().find(scene_, id).value_or(SceneEntity());
}

Diagnostics Mirror::problems() const {
    const SceneChecker checker = checkerFor(world_, scene_);
    Diagnostics problems;
    checker.checkTop(problems);
    watch_.listAll(checker, problems);

    std::ranges::copy(instances_.problems(), std::back_inserter(problems));
    std::ranges::move(world_.initFailures(), std::back_inserter(problems));
    std::ranges::move(world_.fileProblems(), std::back_inserter(problems));
    return problems;
}

Diagnostics Mirror::problemsOf(std::string_view id) const {
    const Scene::Node node = scene_.nodeOf(instanceIdOf(id));
    if (node == Tree::kTop || !world_.find(id)) {
        return {};
    }

    Diagnostics problems;
    watch_.listOf(checkerFor(world_, scene_), id, problems);
    if (isMemberId(id)) {
        std::ranges::copy_if(instances_.problems(), std::back_inserter(problems),
                             [&](const Diagnostic& each) { return each.entity == id; });
    }

    std::ranges::move(world_.initFailures(world_.find(id)), std::back_inserter(problems));
    return problems;
}

void Mirror::follow(const Edit& edit, const SceneChecker& checker) {
    if (pathOf(edit).empty()) {
        followTree(edit, checker);
        return;
    }

    changes_.add(edit);
    if (const Scene::Node node = scene_.nodeOf(subjectOf(edit)); node != Tree::kTop) {
        // The scene already has the later edits too, which only brings the entity to its final state sooner.
        followValueEdit(world_, scene_.at(node), pathOf(edit));
        instances_.followEdit(scene_.at(node), pathOf(edit));
        watch_.update(checker, node, pathOf(edit));
    }
}

void Mirror::followTree(const Edit& edit, const SceneChecker& checker) {
    const Entity entity = world_.find(subjectOf(edit));
    std::string parent;

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        parent = insert->subtree.front().parent;
        followTreeEdit(world_, edit);
        changes_.addInsertion(world_.find(subjectOf(edit)));
        for (const PlacedEntity& placed : insert->subtree) {
            instances_.note(placed.entity);

            // A later edit of the same change may have removed it again.
            if (const Scene::Node node = scene_.nodeOf(placed.entity.id); node != Tree::kTop) {
                watch_.update(checker, node);
            }
        }
    } else if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        parent = move->parent;
        changes_.move(entity, world_.find(parent), world_.find(move->before));
    } else {
        for (Entity below = entity; below; below = world_.next(below, entity)) {
            watch_.forget(world_.id(below));
            instances_.forget(world_.id(below));
        }
        followTreeEdit(world_, edit);
        changes_.add(edit);
    }

    instances_.noteChildrenChanged(parent);
}

void Mirror::followFiles() {
    instances_.followFiles();

    const SceneChecker checker = checkerFor(world_, scene_);
    scene_.forEach([&](Scene::Node node, const SceneEntity&) { check(checker, node); });
}

} // namespace diorama

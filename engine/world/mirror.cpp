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
    noteInstance(scene_.at(node));
    watch_.update(checker, scene_.at(node));
}

Result<Edits> Mirror::apply(std::span<const Edit> edits) {
    Result<Edits> inverses = scene_.apply(edits);
    if (!inverses) {
        return inverses;
    }

    const SceneChecker checker = checkerFor(world_, scene_);
    for (const Edit& edit : edits) {
        follow(edit, checker);
    }

    for (const std::string& id : std::exchange(stale_, {})) {
        if (const SceneEntity* entity = scene_.find(id)) {
            respawnMembers(*entity);
        }
    }
    for (const std::string& id : std::exchange(unarranged_, {})) {
        arrangeAdded(id);
    }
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

    std::ranges::copy(prefabProblems(), std::back_inserter(problems));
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
        std::ranges::copy_if(prefabProblems(), std::back_inserter(problems),
                             [&](const Diagnostic& each) { return each.entity == id; });
    }

    std::ranges::move(world_.initFailures(world_.find(id)), std::back_inserter(problems));
    return problems;
}

const Diagnostics& Mirror::prefabProblems() const {
    if (!prefabProblems_) {
        std::vector<const SceneEntity*> instances;
        instances.reserve(instances_.size());
        for (const auto& [id, prefab] : instances_) {
            instances.push_back(scene_.find(id));
        }
        checkerFor(world_, scene_).checkPrefabs(instances, prefabProblems_.emplace());
    }
    return *prefabProblems_;
}

void Mirror::follow(const Edit& edit, const SceneChecker& checker) {
    if (pathOf(edit).empty()) {
        followTree(edit, checker);
        return;
    }

    news_.push_back(edit);
    if (const Scene::Node node = scene_.nodeOf(subjectOf(edit)); node != Tree::kTop) {
        // The scene already has the later edits too, which only brings the entity to its final state sooner.
        followValueEdit(world_, scene_.at(node), pathOf(edit));
        followInstanceEdit(scene_.at(node), pathOf(edit));
        watch_.update(checker, scene_.at(node), pathOf(edit));
    }
}

void Mirror::followTree(const Edit& edit, const SceneChecker& checker) {
    const Entity entity = world_.find(subjectOf(edit));
    std::string parent;

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        parent = insert->subtree.front().parent;
        followTreeEdit(world_, edit);
        announceInsertion(world_.find(subjectOf(edit)));
        for (const PlacedEntity& placed : insert->subtree) {
            noteInstance(placed.entity);

            // A later edit of the same change may have removed it again.
            if (const SceneEntity* stored = scene_.find(placed.entity.id)) {
                watch_.update(checker, *stored);
            }
        }
    } else if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        parent = move->parent;
        moveInWorld(entity, world_.find(parent), world_.find(move->before));
    } else {
        for (Entity below = entity; below; below = world_.next(below, entity)) {
            watch_.forget(world_.id(below));
            if (instances_.erase(world_.id(below)) > 0) {
                prefabProblems_.reset();
            }
        }
        followTreeEdit(world_, edit);
        news_.push_back(edit);
    }

    if (instances_.contains(parent)) {
        unarranged_.insert(parent);
    }
}

void Mirror::announceInsertion(Entity root) {
    InsertEntity insert{.before = world_.id(world_.nextSibling(root))};
    for (Entity entity = root; entity; entity = world_.next(entity, root)) {
        insert.subtree.push_back({{.id = world_.id(entity)}, world_.id(world_.parent(entity))});
    }
    news_.emplace_back(std::move(insert));
}

void Mirror::moveInWorld(Entity entity, Entity parent, Entity before) {
    if (world_.parent(entity) != parent || world_.nextSibling(entity) != before) {
        world_.setParent(entity, parent, before);
        news_.emplace_back(
            MoveEntity{world_.id(entity), world_.id(parent), world_.id(world_.nextSibling(entity))});
    }
}

} // namespace diorama

// How a Mirror keeps the members of instances up to date.

#include "engine/scene/diff.h"
#include "engine/world/follow.h"
#include "engine/world/mirror.h"
#include "engine/world/spawn.h"

#include <algorithm>
#include <ranges>

namespace diorama {

void Mirror::followFiles() {
    // By the old prefab: the edits that lead to the new one.
    std::map<std::shared_ptr<const Prefab>, Edits> changes;
    const Prefabs& prefabs = world_.prefabs();
    const bool expands = prefabs.expandedSize(scene_) <= kMostEntities;

    for (const auto& [id, old] : expands ? decltype(instances_)(instances_) : decltype(instances_)()) {
        const SceneEntity& instance = *scene_.find(id);
        const auto [change, isNew] = changes.try_emplace(old);
        if (isNew && prefabs.load(old->path) != old) {
            change->second = editsBetween(old->contents.value_or(Scene()), prefabs.contentsOf(instance));
        }

        if (std::ranges::any_of(change->second, [](const Edit& edit) { return pathOf(edit).empty(); })) {
            respawnMembers(instance);
        } else if (!change->second.empty()) {
            updateMembers(instance);
        }
    }

    const SceneChecker checker = checkerFor(world_, scene_);
    scene_.forEach([&](Scene::Node node, const SceneEntity&) { check(checker, node); });
    prefabProblems_.reset();
}

void Mirror::noteInstance(const SceneEntity& entity) {
    if (!prefabOf(entity).empty()) {
        instances_[entity.id] = world_.prefabs().load(prefabOf(entity));
        prefabProblems_.reset();
    }
}

void Mirror::followInstanceEdit(const SceneEntity& entity, PathView path) {
    if (path.front() == kPrefabKey) {
        stale_.insert(entity.id);
    } else if (path.front() == kInnerParentKey && instances_.contains(scene_.parentOf(entity.id))) {
        unarranged_.insert(scene_.parentOf(entity.id));
    } else if (path.front() == kOverridesKey && !prefabOf(entity).empty()) {
        updateMembers(entity, path.size() > 1 ? std::optional<std::string_view>(path[1]) : std::nullopt);
    }
}

void Mirror::updateMembers(const SceneEntity& instance, std::optional<std::string_view> onlyKey) {
    const Scene& contents = world_.prefabs().contentsOf(instance);
    const auto update = [&](const SceneEntity& member) {
        for (const std::string_view key : kOverridableKeys) {
            const Path path{std::string(key)};
            followValueEdit(world_, member, path);
            news_.emplace_back(SetValue{member.id, path, member.get(path)});
        }
    };

    if (!onlyKey) {
        const MemberMaker makeMember(instance, world_.schema());
        contents.forEach([&](Scene::Node, const SceneEntity& original) { update(makeMember(original)); });
    } else if (const SceneEntity* original = contents.find(*onlyKey)) {
        update(asMember(*original, instance, world_.schema()));
    }
}

void Mirror::respawnMembers(const SceneEntity& instance) {
    const Entity entity = world_.find(instance.id);
    const Names added = scene_.childrenOf(instance.id);
    for (const std::string& id : added) {
        moveInWorld(world_.find(id), entity, {});
    }

    // Members stand in front of what was added.
    while (isMemberId(world_.id(world_.firstChild(entity)))) {
        news_.emplace_back(RemoveEntity{world_.id(world_.firstChild(entity))});
        world_.destroy(world_.firstChild(entity));
    }

    spawnMembers(world_, instance, entity);
    for (Entity child = world_.firstChild(entity); child; child = world_.nextSibling(child)) {
        if (isMemberId(world_.id(child))) {
            announceInsertion(child);
            std::get<InsertEntity>(news_.back()).before.clear();
        }
    }
    for (const std::string& id : added) {
        moveInWorld(world_.find(id), entity, {});
    }

    instances_.erase(instance.id);
    prefabProblems_.reset();
    noteInstance(instance);
    arrangeAdded(instance.id);
}

void Mirror::arrangeAdded(const std::string& instance) {
    // By parent: the child that has been put in its place last.
    std::map<Entity, Entity> next;
    const Names added = scene_.childrenOf(instance);
    for (const std::string& id : added | std::views::reverse) {
        const Entity parent = placeBelow(world_, world_.find(instance), *scene_.find(id));
        moveInWorld(world_.find(id), parent, std::exchange(next[parent], world_.find(id)));
    }
}

} // namespace diorama

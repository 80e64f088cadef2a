#include "engine/world/mirrored_instances.h"
#include "engine/scene/diff.h"
#include "engine/world/follow.h"
#include "engine/world/spawn.h"

#include <algorithm>
#include <ranges>

namespace diorama {

void MirroredInstances::followFiles() {
    // By the old prefab: the edits that lead to the new one.
    std::map<std::shared_ptr<const Prefab>, Edits> changes;
    const Prefabs& prefabs = world_.prefabs();
    const bool expands = prefabs.expandedSize(scene_) <= kMostEntities;

    if (expands) {
        for (const auto& [id, old] : decltype(instances_)(instances_)) {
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
    }

    prefabProblems_.reset();
}

void MirroredInstances::note(const SceneEntity& entity) {
    if (!prefabOf(entity).empty()) {
        instances_[entity.id] = world_.prefabs().load(prefabOf(entity));
        prefabProblems_.reset();
    }
}

void MirroredInstances::followEdit(const SceneEntity& entity, PathView path) {
    if (path.front() == kPrefabKey) {
        stale_.insert(entity.id);
    } else if (path.front() == kInnerParentKey && instances_.contains(scene_.parentOf(entity.id))) {
        unarranged_.insert(scene_.parentOf(entity.id));
    } else if (path.front() == kOverridesKey && !prefabOf(entity).empty()) {
        updateMembers(entity, path.size() > 1 ? std::optional<std::string_view>(path[1]) : std::nullopt);
    }
}

void MirroredInstances::updateMembers(const SceneEntity& instance, std::optional<std::string_view> onlyKey) {
    const Scene& contents = world_.prefabs().contentsOf(instance);
    const auto update = [&](const SceneEntity& member) {
        for (const std::string_view key : kOverridableKeys) {
            const Path path{std::string(key)};
            followValueEdit(world_, member, path);
            changes_.add(SetValue{member.id, path, member.get(path)});
        }
    };

    if (!onlyKey) {
        const MemberMaker makeMember(instance, world_.schema());
        contents.forEach([&](Scene::Node, const SceneEntity& original) { update(makeMember(original)); });
    } else if (const SceneEntity* original = contents.find(*onlyKey)) {
        update(asMember(*original, instance, world_.schema()));
    }
}

void MirroredInstances::respawnMembers(const SceneEntity& instance) {
    const Entity entity = world_.find(instance.id);
    const Names added = scene_.childrenOf(instance.id);
    for (const std::string& id : added) {
        changes_.move(world_.find(id), entity, {});
    }

    // Members stand in front of what was added.
    while (isMemberId(world_.id(world_.firstChild(entity)))) {
        changes_.add(RemoveEntity{world_.id(world_.firstChild(entity))});
        world_.destroy(world_.firstChild(entity));
    }

    spawnMembers(world_, instance, entity);
    for (Entity child = world_.firstChild(entity); child; child = world_.nextSibling(child)) {
        if (isMemberId(world_.id(child))) {
            changes_.addInsertion(child, true);
        }
    }
    for (const std::string& id : added) {
        changes_.move(world_.find(id), entity, {});
    }

    instances_.erase(instance.id);
    prefabProblems_.reset();
    note(instance);
    arrangeAdded(instance.id);
}

void MirroredInstances::arrangeAdded(const std::string& instance) {
    // By parent: the child that has been put in its place last.
    std::map<Entity, Entity> next;
    const Names added = scene_.childrenOf(instance);
    for (const std::string& id : added | std::views::reverse) {
        const Entity parent = placeBelow(world_, world_.find(instance), *scene_.find(id));
        changes_.move(world_.find(id), parent, std::exchange(next[parent], world_.find(id)));
    }
}

const Diagnostics& MirroredInstances::problems() const {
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

void MirroredInstances::catchUp() {
    for (const std::string& id : std::exchange(stale_, {})) {
        if (const SceneEntity* entity = scene_.find(id)) {
            respawnMembers(*entity);
        }
    }
    for (const std::string& id : std::exchange(unarranged_, {})) {
        arrangeAdded(id);
    }
}

void MirroredInstances::forget(const std::string& id) {
    if (instances_.erase(id) > 0) {
        prefabProblems_.reset();
    }
}

void MirroredInstances::noteChildrenChanged(const std::string& parent) {
    if (instances_.contains(parent)) {
        unarranged_.insert(parent);
    }
}

} // namespace diorama

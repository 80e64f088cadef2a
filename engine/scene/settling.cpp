#include "engine/scene/settling.h"

#include "engine/scene/instance.h"
#include "engine/scene/merge.h"
#include "engine/scene/merge_values.h"

#include <set>

namespace diorama {
namespace {

void restoreEntities(const Scene& scene, const Value& entities, Edits& out) {
    std::set<std::string> restored;
    for (const Value& entity : entities.items()) {
        const std::string id(entity["id"].text());
        const std::string parent(entity["parent"].text());
        const bool hasParent = restored.contains(parent) || scene.find(parent) != nullptr;
        if (scene.find(id) == nullptr && restored.insert(id).second) {
            out.emplace_back(
                InsertEntity{{{SceneEntity::withValues(id, entity.without("id").without("parent")),
                               hasParent ? parent : ""}}});
        }
    }
}

/// Whatever else has come to be below them stays.
void removeEntities(const Scene& scene, const std::string& root, const Value& entities, Edits& out) {
    std::set<std::string> doomed;
    for (const Value& entity : entities.items()) {
        doomed.emplace(entity["id"].text());
    }

    for (const auto& [entity, parent] : scene.subtree(scene.nodeOf(root))) {
        if (!doomed.contains(entity.id) && doomed.contains(parent)) {
            out.emplace_back(MoveEntity{entity.id, scene.parentOf(root), root});
        }
    }
    out.emplace_back(RemoveEntity{root});
}

void reorderChildren(const Scene& scene, const std::string& parent, const Value& ids, Edits& out) {
    for (const Value& id : ids.items()) {
        if (scene.find(id.text()) != nullptr && scene.parentOf(id.text()) == parent) {
            out.emplace_back(MoveEntity{std::string(id.text()), parent});
        }
    }
}

void reorderItems(const SceneEntity& entity, const Path& list, const Value& keys, Edits& out) {
    const Value items = list.empty() ? Value() : entity.get(list).value_or(Value());
    for (const Value& key : keys.items()) {
        if (findItem(items, key.text())) {
            out.emplace_back(MoveItem{entity.id, list, std::string(key.text())});
        }
    }
}

/// Its place in the tree stays as it is.
void replaceValues(const SceneEntity& entity, const Value& values, Edits& out) {
    const Value old = entity.values();
    for (const Value& side : {old, values}) {
        for (const Member& member : side.members()) {
            const SetValue set{entity.id, {member.key}, valueBelow(values, member.key)};
            if (member.key != kInnerParentKey && valueBelow(old, member.key) != set.value) {
                out.emplace_back(set);
            }
        }
    }
}

void replaceValue(const SceneEntity& entity, const Path& path, const MaybeValue& value, Edits& out) {
    const Path owner(path.begin(), path.end() - 1);
    const bool isItem = !owner.empty() && entity.get(owner).value_or(Value()).isList();
    if (isItem && !value) {
        out.emplace_back(RemoveItem{entity.id, owner, path.back()});
    } else if (path.size() == 3 && path[0] == kComponentsKey && value && !entity.get(path) &&
               value->find("key") != nullptr) {
        out.emplace_back(InsertItem{entity.id, owner, path.back(), *value});
    } else {
        out.emplace_back(SetValue{entity.id, path, value});
    }
}

Scene sceneFrom(const Value& file) {
    Scene scene;
    Edits edits;
    restoreEntities(scene, file["entities"], edits);
    for (const auto& [key, value] : file.members()) {
        edits.emplace_back(SetValue{{}, {key}, value});
    }

    // One by one, so that an entity which was damaged by hand doesn't take the others with it.
    for (const Edit& edit : edits) {
        scene.apply(edit);
    }
    return scene;
}

/// Where both have set one value, the result has ours.
Value bothSidesOf(const Conflict& conflict) {
    std::vector<Conflict> listedAlready;
    return mergeValues({conflict.base, conflict.ours, conflict.theirs}, conflict.entity, {}, listedAlready)
        .value_or(Value());
}

} // namespace

Edits editsChoosing(const Scene& scene, const Conflict& conflict, const MaybeValue& chosen) {
    using Kind = Conflict::Kind;

    const Kind kind = conflict.kind();
    const SceneEntity* entity = scene.find(conflict.entity);
    const Value value = chosen.value_or(Value());
    Edits edits;

    if (kind == Kind::Deletion && chosen) {
        restoreEntities(scene, value, edits);
    } else if (kind == Kind::ChildOrder) {
        reorderChildren(scene, conflict.entity, value, edits);
    } else if (kind == Kind::Value && conflict.entity.empty()) {
        edits.emplace_back(SetValue{{}, conflict.path, chosen});
    } else if (entity == nullptr) {
        return {};
    } else if (kind == Kind::Deletion) {
        removeEntities(scene, entity->id, conflict.ours.value_or(Value()), edits);
    } else if (kind == Kind::Move) {
        edits.emplace_back(MoveEntity{entity->id, std::string(instanceIdOf(value.text()))});
        edits.emplace_back(SetValue{entity->id, {kInnerParentKey}, innerParentFor(value.text())});
    } else if (kind == Kind::ItemOrder) {
        reorderItems(*entity, {conflict.path.begin(), conflict.path.end() - 1}, value, edits);
    } else if (kind == Kind::WholeEntity && chosen) {
        replaceValues(*entity, value, edits);
    } else if (kind == Kind::Value) {
        replaceValue(*entity, conflict.path, chosen, edits);
    }
    return edits;
}

Edits settleConflict(const Scene& scene, std::size_t index, Side side) {
    const Conflict conflict = conflictsIn(scene).at(index);
    const Value listed = scene.extras().members[kConflictsKey];
    std::vector<Value> left(listed.items().begin(), listed.items().end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
    const SetValue strikingOff{
        {}, {kConflictsKey}, left.empty() ? std::nullopt : MaybeValue(Value::list(std::move(left)))};

    if (side == Side::Ours) {
        return {strikingOff};
    }

    if (conflict.kind() == Conflict::Kind::WholeScene) {
        Scene ours = scene;
        ours.apply(strikingOff);
        const Scene theirs = sceneFrom(conflict.theirs.value_or(Value()));
        return editsBetween(scene, side == Side::Both ? mergeScenes({}, ours, theirs) : theirs);
    }

    Edits edits =
        editsChoosing(scene, conflict, side == Side::Both ? bothSidesOf(conflict) : conflict.theirs);
    edits.emplace_back(strikingOff);
    return edits;
}

} // namespace diorama

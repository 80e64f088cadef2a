#include "serialization/rewrite.h"

#include "engine/scene/instance.h"

namespace diorama {
namespace {

void addRewrites(const Rewrite& rewrite, const SceneEntity& entity, const InstanceIndex& instances,
                 Edits& out) {
    const auto add = [&](const std::string& key, const Value& value) {
        if (SetValue set = rewrite.value({entity.id, {key}, value}, instances); set.value != value) {
            out.emplace_back(std::move(set));
        }
    };

    add(kComponentsKey, entity.components);
    for (const auto& [key, value] : entity.extras.members()) {
        add(key, value);
    }
}

} // namespace

InstanceIndex::InstanceIndex(const Scene& scene) {
    scene.forEach([&](Scene::Node node, const SceneEntity& entity) {
        add(entity, scene.at(scene.tree().parent(node)).id);
    });
}

void InstanceIndex::add(const Edit& edit) {
    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        for (const auto& [entity, parent] : insert->subtree) {
            add(entity, parent);
        }
    } else if (const auto* move = std::get_if<MoveEntity>(&edit);
               move != nullptr && prefabs_.contains(move->parent)) {
        parents_.emplace(move->id, move->parent);
    } else if (const auto* set = std::get_if<SetValue>(&edit);
               set != nullptr && set->value && set->path == Path{kPrefabKey}) {
        prefabs_.emplace(set->id, set->value->text());
    }
}

std::string_view InstanceIndex::prefabOf(std::string_view id) const {
    const auto found = prefabs_.find(id);
    return found != prefabs_.end() ? found->second : std::string_view();
}

std::string_view InstanceIndex::prefabAbove(std::string_view id) const {
    const auto found = parents_.find(id);
    return found != parents_.end() ? prefabOf(found->second) : std::string_view();
}

void InstanceIndex::add(const SceneEntity& entity, const std::string& parent) {
    if (const std::string_view prefab = diorama::prefabOf(entity); !prefab.empty()) {
        prefabs_.emplace(entity.id, prefab);
    }
    if (entity.extras.find(kInnerParentKey) != nullptr) {
        parents_.emplace(entity.id, parent);
    }
}

Edit Rewrite::appliedTo(Edit edit, const InstanceIndex& instances) const {
    if (auto* set = std::get_if<SetValue>(&edit)) {
        return value(std::move(*set), instances);
    }

    if (auto* item = std::get_if<InsertItem>(&edit)) {
        item->item = *value({item->id, item->list / item->key, item->item}, instances).value;
    } else if (auto* insert = std::get_if<InsertEntity>(&edit)) {
        for (PlacedEntity& placed : insert->subtree) {
            Edits changes;
            addRewrites(*this, placed.entity, instances, changes);
            for (const Edit& change : changes) {
                placed.entity.set(pathOf(change), std::get<SetValue>(change).value);
            }
        }
    }
    return edit;
}

Edits Rewrite::editsFor(const Scene& scene) const {
    const InstanceIndex instances(scene);
    Edits edits;
    addRewrites(*this, {.extras = scene.extras().members}, instances, edits);
    scene.forEach(
        [&](Scene::Node, const SceneEntity& entity) { addRewrites(*this, entity, instances, edits); });
    return edits;
}

} // namespace diorama

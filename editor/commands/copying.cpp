#include "editor/commands/copying.h"

#include "editor/commands/keep_placement.h"
#include "engine/scene/random_ids.h"

namespace diorama {

void Renaming::add(const SceneEntity& entity, const std::function<std::string()>& makeId) {
    if (asMemberId(entity.id).empty()) {
        ids_[entity.id] = makeId();
        if (!prefabOf(entity).empty()) {
            instances_[entity.id] = ids_[entity.id];
        }
    }
}

std::string Renaming::operator()(std::string_view id) const {
    if (const auto found = ids_.find(id); found != ids_.end()) {
        return found->second;
    }

    const std::string member = asMemberId(id);
    return member.empty() ? std::string(id) : member;
}

SceneEntity Renaming::renamed(SceneEntity entity) const {
    entity.id = (*this)(entity.id);
    replaceReferences(entity, std::cref(*this));
    return entity;
}

std::string Renaming::asMemberId(std::string_view id) const {
    for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/', slash + 1)) {
        if (const auto instance = instances_.find(id.substr(0, slash)); instance != instances_.end()) {
            return memberId(instance->second, id.substr(slash + 1));
        }
    }
    return {};
}

std::vector<PlacedEntity> subtreeOf(const EntitySource& source, Entity root) {
    const World& world = source.world();
    std::vector<PlacedEntity> subtree;
    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        subtree.push_back({source.authored(world.id(entity)), world.id(world.parent(entity))});
    }
    return subtree;
}

Edits referencesFollowing(const EntitySource& source,
                          const std::function<std::string(std::string_view)>& rename) {
    const World& world = source.world();
    Edits edits;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        const std::string& id = world.id(entity);
        if (isMemberId(id) || rename(id) != id) {
            continue;
        }

        const SceneEntity authored = source.authored(id);
        for (const Path& path : {Path{kComponentsKey}, Path{kOverridesKey}}) {
            const Value old = authored.get(path).value_or(Value());
            if (const Value value = withReferencesReplaced(old, rename); value != old) {
                edits.emplace_back(SetValue{id, path, value});
            }
        }
    }
    return edits;
}

Scene sceneOfEntities(const EntitySource& source, const std::vector<Entity>& roots, const glm::mat4& frame) {
    std::vector<std::vector<PlacedEntity>> subtrees;
    Renaming renaming;
    RandomIds ids;
    for (const Entity root : roots) {
        for (const PlacedEntity& placed : subtrees.emplace_back(subtreeOf(source, root))) {
            renaming.add(placed.entity,
                         [&] { return isMemberId(placed.entity.id) ? ids.next() : placed.entity.id; });
        }
    }

    Scene scene;
    const auto apply = [&](const Edits& edits) {
        scene.apply(asSceneEdits(scene, source.world().prefabs(), edits).value()).value();
    };
    for (std::size_t index = 0; index < roots.size(); ++index) {
        for (auto& [entity, parent] : subtrees[index]) {
            entity = renaming.renamed(std::move(entity));
            parent = renaming(parent);
        }
        subtrees[index].front().parent.clear();
        apply({InsertEntity{std::move(subtrees[index])}});

        Edits placing;
        keepPlacement(source, roots[index], frame, placing);
        for (Edit& edit : placing) {
            std::get<SetValue>(edit).id = renaming(subjectOf(edit));
        }
        apply(placing);
    }
    return scene;
}

} // namespace diorama

#include "editor/source/renaming.h"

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

} // namespace diorama

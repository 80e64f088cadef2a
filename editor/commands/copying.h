#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

/// The new ids of entities that are being copied. Members follow their instance.
class Renaming {
public:
    /// Gives the entity the id from `makeId`, unless it is a member of an instance that was added before.
    void add(const SceneEntity& entity, const std::function<std::string()>& makeId);

    /// Any other id stays as it is.
    std::string operator()(std::string_view id) const;

    /// With its new id, and its references following.
    SceneEntity renamed(SceneEntity entity) const;

private:
    /// Empty unless it is a member of one of `instances_`.
    std::string asMemberId(std::string_view id) const;

    IdMap<std::string> ids_;
    IdMap<std::string> instances_;
};

/// An entity and its descendants with the members among them, depth first.
std::vector<PlacedEntity> subtreeOf(const EntitySource& source, Entity root);

/// The edits that have the references in the rest of the scene follow a renaming.
Edits referencesFollowing(const EntitySource& source,
                          const std::function<std::string(std::string_view)>& rename);

/// A copy of some entities with their descendants, placed as seen from `frame`. All but members keep their
/// ids.
Scene sceneOfEntities(const EntitySource& source, const std::vector<Entity>& roots, const glm::mat4& frame);

} // namespace diorama

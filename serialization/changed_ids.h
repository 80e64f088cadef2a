#pragma once

#include "engine/scene/prefabs.h"
#include "serialization/rewrite.h"

namespace diorama {

struct NewId {
    std::string id;

    /// What was added to the entity's position, since its new parent stands elsewhere.
    glm::vec3 shift{0};

    bool operator==(const NewId&) const = default;
};

/// By their old ids, the entities that making or unpacking a prefab gives new ones. An instance's members
/// follow it.
using IdChange = IdMap<NewId>;

IdChange reversed(const IdChange& change);

Value idChangesValue(std::span<const IdChange> changes);
std::vector<IdChange> idChangesFrom(const Value& value);

/// How the scenes that place the prefab at a project path, directly or through others, follow changes to its
/// ids. `prefabs` and `schema` must outlive the result.
Rewrite followingIds(const std::string& prefab, std::vector<IdChange> changes, const Prefabs& prefabs,
                     const Schema& schema);

} // namespace diorama

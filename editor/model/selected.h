#pragma once

#include "assets/aabb.h"
#include "editor/model/entity_source.h"

namespace diorama {

// Questions about several entities at once.

std::vector<Entity> entitiesOf(const World& world, const Ids& ids);

/// Those without an ancestor among them, in the tree's order.
std::vector<Entity> topmostOf(const World& world, const Ids& ids);
std::vector<Entity> topmostOf(const World& world, std::span<const Entity> entities);

/// For entities as `topmostOf` gives them: the first, or its ancestor, whose parent is the nearest that all
/// share. Whatever takes their place goes in front of it.
Entity branchOfFirst(const World& world, const std::vector<Entity>& roots);

/// To the centimetre, within `parent`.
glm::vec3 middleOf(const World& world, const std::vector<Entity>& entities, Entity parent);

/// The entities with their descendants, except for branches that are inactive.
std::vector<Entity> withDescendants(const World& world, std::span<const Entity> roots);

/// Around the meshes of an entity and its active descendants, in the world. Without any, its origin.
Aabb boundsWithDescendants(const World& world, Entity root);

/// Each once.
std::vector<const Recipe*> recipesOf(const World& world, std::span<const Entity> entities);

/// "Crate", or "3 Entities".
QString subjectText(const World& world, const Ids& ids);

} // namespace diorama

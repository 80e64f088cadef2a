#pragma once

#include "editor/source/entity_source.h"

namespace diorama {

// Questions about several entities at once.

/// Those without an ancestor among them, in the tree's order.
std::vector<Entity> topmostOf(const World& world, const Ids& ids);

/// To the centimetre, within the parent of the first.
glm::vec3 middleOf(const World& world, const std::vector<Entity>& entities);

/// Each once.
std::vector<const Recipe*> recipesOf(const World& world, const Ids& ids);

} // namespace diorama

#pragma once

#include "editor/source/entity_source.h"
#include "editor/viewport/projector.h"

namespace diorama {

// Neither finds what is hidden or locked.

/// The icon under a pixel, or else the nearest triangle.
Entity entityAt(const EntitySource& source, const Projector& projector, glm::vec2 pixel);

/// The icons in a box, and the meshes whose middles are in it.
Ids entitiesIn(const EntitySource& source, const Projector& projector, glm::vec2 corner, glm::vec2 opposite);

} // namespace diorama

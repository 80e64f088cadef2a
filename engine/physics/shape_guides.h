#pragma once

#include "engine/physics/shape_cache.h"
#include "engine/world/world.h"

namespace diorama {

/// The outline of an entity's collider. It must have a Shape.
void addColliderGuides(const World& world, Entity entity, const Color& color, ShapeCache& cache,
                       std::vector<Guide>& out);

} // namespace diorama

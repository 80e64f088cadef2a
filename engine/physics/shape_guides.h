#pragma once

#include "engine/physics/shape_cache.h"
#include "engine/world/hooks.h"

namespace diorama {

void addShapeGuides(const Shape& shape, const glm::mat4& matrix, const Color& color, ShapeCache& cache,
                    std::vector<Guide>& out);

} // namespace diorama

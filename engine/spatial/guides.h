#pragma once

#include "engine/world/hooks.h"

namespace diorama {

/// A part of a circle, from `right` towards `up`, which both have the length of its radius.
void addArcGuides(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up, float turns,
                  const Color& color, std::vector<Guide>& out);

} // namespace diorama

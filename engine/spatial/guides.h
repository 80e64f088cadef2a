#pragma once

#include "engine/world/hooks.h"

namespace diorama {

/// Shows an author an invisible surface, such as a navigation mesh. It is in the world.
struct GuideMesh {
    /// Three corners for each triangle, and two ends for each line.
    std::vector<glm::vec3> triangles;
    std::vector<glm::vec3> lines;
};

/// A part of a circle, from `right` towards `up`, which both have the length of its radius.
void addArcGuides(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up, float turns,
                  const Color& color, std::vector<Guide>& out);

/// The columns of `halves` go from its centre to three of its faces.
void addBoxGuides(const glm::vec3& centre, const glm::mat3& halves, const Color& color,
                  std::vector<Guide>& out);

} // namespace diorama

#pragma once

#include "tests/support/samples.h"
#include <array>

namespace diorama {

/// An entity with the policy `brush`, and a comma after it. `more` are further members of the entity.
std::string brushAt(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                    const std::string& fields = {}, const std::string& more = {});

/// The triangles that a live brush draws, where they are in the world.
struct Shell {
    Shell(const World& world, Entity brush);

    double volume() const;

    /// Whether another triangle runs back along each edge, between exactly the same corners.
    bool isClosed() const;

    /// 1 for a point inside, and 0 for one outside.
    double windingAround(const glm::dvec3& point) const;

    std::vector<std::array<glm::dvec3, 3>> triangles;
};

/// Of all that the brushes of a World draw.
double brushVolumeOf(const World& world);

} // namespace diorama

#pragma once

#include "assets/aabb.h"

#include <array>
#include <optional>

namespace diorama {

struct Ray {
    glm::vec3 origin{0};
    /// Distances along the ray count in lengths of this.
    glm::vec3 direction{0, 0, -1};

    /// 0 from inside.
    std::optional<float> distanceTo(const Aabb& box) const;

    /// Hits either side of the triangle.
    std::optional<float> distanceTo(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) const;

    /// Distances stay the same in the new space.
    Ray transformed(const glm::mat4& matrix) const {
        return {matrix * glm::vec4(origin, 1), matrix * glm::vec4(direction, 0)};
    }
};

/// The volume that a view-projection matrix shows.
class Frustum {
public:
    explicit Frustum(const glm::mat4& viewProjection);

    /// May also be true for a box just outside a corner.
    bool touches(const Aabb& box) const;

private:
    std::array<glm::vec4, 6> planes_;
};

} // namespace diorama

#include "engine/spatial/shapes.h"

#include <algorithm>

namespace diorama {

std::optional<float> Ray::distanceTo(const Aabb& box) const {
    float enter = 0;
    float leave = std::numeric_limits<float>::max();

    for (int axis = 0; axis < 3; ++axis) {
        const float toMin = box.min[axis] - origin[axis];
        const float toMax = box.max[axis] - origin[axis];
        if (direction[axis] != 0) {
            enter = std::max(enter, (direction[axis] > 0 ? toMin : toMax) / direction[axis]);
            leave = std::min(leave, (direction[axis] > 0 ? toMax : toMin) / direction[axis]);
        } else if (toMin > 0 || toMax < 0) {
            return std::nullopt;
        }
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<float> Ray::distanceTo(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) const {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const float slope = -glm::dot(direction, normal);
    if (slope == 0) {
        return std::nullopt;
    }

    // The slack keeps a ray from slipping between two triangles that share an edge.
    constexpr float kSlack = 1e-5f;
    const glm::vec3 sweep = glm::cross(origin - a, direction);
    const float u = glm::dot(c - a, sweep) / slope;
    const float v = -glm::dot(b - a, sweep) / slope;
    const float distance = glm::dot(origin - a, normal) / slope;

    const bool hit = u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack && distance >= 0;
    return hit ? std::optional(distance) : std::nullopt;
}

Frustum::Frustum(const glm::mat4& viewProjection) {
    const glm::mat4 rows = glm::transpose(viewProjection);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
}

bool Frustum::touches(const Aabb& box) const {
    const glm::vec3 centre = box.centre();
    const glm::vec3 half = box.size() * 0.5f;

    return !box.empty() && std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        const glm::vec3 normal(plane);
        return glm::dot(normal, centre) + glm::dot(glm::abs(normal), half) + plane.w >= 0;
    });
}

} // namespace diorama

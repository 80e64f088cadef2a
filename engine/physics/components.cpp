#include "engine/physics/components.h"

#include "engine/spatial/transform.h"

#include <algorithm>

namespace diorama {

PlacedShape::PlacedShape(const Shape& shape, const glm::mat4& matrix) : pose(poseOf(matrix)) {
    constexpr float kThinnest = 0.002f;

    pose[3] = matrix * glm::vec4(shape.center, 1);
    scale = {glm::dot(pose[0], matrix[0]), glm::dot(pose[1], matrix[1]), glm::dot(pose[2], matrix[2])};
    half = glm::max(glm::abs(shape.size * scale), kThinnest) / 2.0f;

    if (shape.type == ShapeType::Sphere) {
        half = glm::vec3(std::max({half.x, half.y, half.z}));
    } else if (shape.type == ShapeType::Capsule) {
        half.x = half.z = std::max(half.x, half.z);
        half.y = std::max(half.y, half.x);
    }
}

} // namespace diorama

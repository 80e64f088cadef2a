#include "engine/render/view.h"

namespace diorama {

Ray View::rayThrough(glm::vec2 point) const {
    if (isOrthographic()) {
        const float nearZ = (-1 - projection[3][2]) / projection[2][2];
        return {pose * glm::vec4(point.x / projection[0][0], point.y / projection[1][1], nearZ, 1), -pose[2]};
    }

    const glm::vec4 along(point.x / projection[0][0], point.y / projection[1][1], -1, 0);
    return {eye(), glm::normalize(glm::vec3(pose * along))};
}

glm::mat4 poseOf(const glm::mat4& matrix) {
    glm::mat4 pose(1);
    pose[3] = matrix[3];

    const glm::vec3 right = glm::cross(glm::vec3(matrix[1]), glm::vec3(matrix[2]));
    if (glm::length(right) > 0) {
        pose[0] = glm::vec4(glm::normalize(right), 0);
        pose[2] = glm::normalize(matrix[2]);
        pose[1] = glm::vec4(glm::cross(glm::vec3(pose[2]), glm::vec3(pose[0])), 0);
    }
    return pose;
}

} // namespace diorama

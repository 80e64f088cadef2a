#include "engine/physics/joint_frame.h"

namespace diorama {

glm::mat4 jointFrameOf(const Joint& joint, const glm::mat4& matrix) {
    const glm::vec3 given = matrix * glm::vec4(joint.axis, 0);
    const glm::vec3 axis = std::isnormal(glm::length(given)) ? glm::normalize(given) : glm::vec3(0, 1, 0);

    // Towards the body if it can be, so that drawn limits show where that will swing.
    glm::vec3 arm = glm::cross(glm::cross(axis, glm::vec3(matrix * glm::vec4(-joint.anchor, 0))), axis);
    if (glm::length(arm) < 1e-4f) {
        arm = glm::cross(axis, std::abs(axis.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0));
    }
    arm = glm::normalize(arm);
    return glm::mat4x3(axis, arm, glm::cross(axis, arm), matrix * glm::vec4(joint.anchor, 1));
}

} // namespace diorama

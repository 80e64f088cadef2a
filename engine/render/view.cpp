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

} // namespace diorama

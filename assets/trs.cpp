#include "assets/trs.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

glm::mat4 Trs::matrix() const {
    return glm::translate(glm::mat4(1), position) * glm::mat4_cast(glm::normalize(rotation)) *
           glm::scale(glm::mat4(1), scale);
}

Trs Trs::fromMatrix(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    const glm::vec3 scale(glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1.0f : 1.0f),
                          glm::length(axes[1]), glm::length(axes[2]));
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::mat3(1)[axis];
    }
    return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

} // namespace diorama

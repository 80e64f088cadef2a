#pragma once

#include <glm/glm.hpp>

namespace diorama {

/// An entity's placement within its parent.
struct Transform {
    glm::vec3 position{0};
    /// Euler degrees; the matrix is Ry * Rx * Rz.
    glm::vec3 rotation{0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const;

    /// The first three rows of that.
    glm::mat3x4 rows() const;

    /// The nearest Transform. Shear, which it cannot hold, is dropped.
    static Transform fromMatrix(const glm::mat4& matrix);

    /// Of all the Euler angles that give a rotation matrix, those nearest to `near`.
    static glm::vec3 anglesNear(const glm::mat3& turn, const glm::vec3& near);
};

/// A matrix's position and facing, without its scale.
glm::mat4 poseOf(const glm::mat4& matrix);

} // namespace diorama

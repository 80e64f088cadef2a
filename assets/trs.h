#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace diorama {

/// A translation, a rotation and a scale, as model files place their nodes.
struct Trs {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const;

    /// A mirroring matrix gets a negative X scale. Shear is dropped.
    static Trs fromMatrix(const glm::mat4& matrix);
};

/// A quaternion's numbers in the order of files and poses: x, y, z, w.
inline glm::vec4 xyzwOf(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline glm::quat quatOf(const glm::vec4& xyzw) {
    return {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
}

} // namespace diorama

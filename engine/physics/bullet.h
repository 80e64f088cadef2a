#pragma once

#include <btBulletDynamicsCommon.h>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace diorama {

inline btVector3 toBullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline glm::vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline btTransform toBullet(const glm::mat4& pose) {
    btTransform transform;
    transform.setFromOpenGLMatrix(glm::value_ptr(pose));
    return transform;
}

inline glm::mat4 fromBullet(const btTransform& transform) {
    glm::mat4 pose;
    transform.getOpenGLMatrix(glm::value_ptr(pose));
    return pose;
}

} // namespace diorama

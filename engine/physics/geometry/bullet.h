#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <LinearMath/btTransform.h>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace diorama {

/// An axis-aligned box.
using Volume = btDbvtVolume;

inline btVector3 zeroVector() {
    return {0, 0, 0};
}

inline btVector3 toBullet(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 fromBullet(const btVector3& vector) {
    return glm::dvec3(vector.x(), vector.y(), vector.z());
}

/// It keeps any scale and shear, with which `btTransform::inverse` is wrong.
inline btTransform toBullet(const glm::dmat4& matrix) {
    btTransform transform;
    transform.setFromOpenGLMatrix(glm::value_ptr(matrix));
    return transform;
}

inline glm::dmat4 fromBullet(const btTransform& transform) {
    glm::dmat4 matrix;
    transform.getOpenGLMatrix(glm::value_ptr(matrix));
    return matrix;
}

/// For a matrix without scale. It loses the rounding errors of single precision.
inline btTransform rigidTransform(const glm::mat4& pose) {
    btTransform transform = toBullet(glm::dmat4(pose));
    transform.setRotation(transform.getRotation().normalized());
    return transform;
}

inline Volume expanded(Volume volume, double margin) {
    volume.Expand({margin, margin, margin});
    return volume;
}

inline Volume merged(const Volume& a, const Volume& b) {
    Volume both;
    Merge(a, b, both);
    return both;
}

} // namespace diorama

#include "engine/spatial/transform.h"

#include <cmath>

namespace diorama {
namespace {

struct Turn {
    float sin;
    float cos;
};

/// Exact at right angles, where sin(radians(x)) leaves errors such as 4e-8.
Turn exactTurnOf(float degrees) {
    // This gives what remquo does, several times faster.
    constexpr double kRounder = 0x1.8p52;
    int quarters = 0;
    float rest = 0;
    if (std::abs(degrees) < 1e9f) {
        const double nearest = (degrees / 90.0 + kRounder) - kRounder;
        quarters = static_cast<int>(nearest);
        rest = glm::radians(static_cast<float>(degrees - nearest * 90));
    } else {
        rest = glm::radians(std::remquo(degrees, 90.0f, &quarters));
    }

    const float sin = std::sin(rest);
    const float cos = std::cos(rest);

    switch (quarters & 3) {
    case 0:
        return {sin, cos};
    case 1:
        return {cos, -sin};
    case 2:
        return {-sin, -cos};
    default:
        return {-cos, sin};
    }
}

Turn turnOf(float degrees) {
    return degrees == 0 ? Turn{0, 1} : exactTurnOf(degrees);
}

glm::vec3 eulerDegrees(const glm::mat3& turn) {
    const float level = std::hypot(turn[0].y, turn[1].y);
    const float pitch = std::atan2(-turn[2].y, level);

    // Straight up or down, yaw and roll are one axis, and yaw takes it all.
    if (level < 1e-5f) {
        return glm::degrees(glm::vec3(pitch, std::atan2(-turn[0].z, turn[0].x), 0));
    }
    return glm::degrees(glm::vec3(pitch, std::atan2(turn[2].x, turn[2].z), std::atan2(turn[0].y, turn[1].y)));
}

} // namespace

glm::mat4 Transform::matrix() const {
    return glm::mat4(glm::transpose(rows()));
}

glm::mat3x4 Transform::rows() const {
    const Turn x = turnOf(rotation.x);
    const Turn y = turnOf(rotation.y);
    const Turn z = turnOf(rotation.z);

    const auto row = [&](float yawedRight, float pitchedUp, float back, float offset) {
        return glm::vec4((yawedRight * z.cos + pitchedUp * z.sin) * scale.x,
                         (pitchedUp * z.cos - yawedRight * z.sin) * scale.y, back * scale.z, offset);
    };
    return {row(y.cos, y.sin * x.sin, y.sin * x.cos, position.x), row(0, x.cos, -x.sin, position.y),
            row(-y.sin, y.cos * x.sin, y.cos * x.cos, position.z)};
}

Transform Transform::fromMatrix(const glm::mat4& matrix) {
    const glm::mat3 axes(matrix);
    Transform transform{.position = matrix[3],
                        .scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};

    const float volume = glm::determinant(axes);
    if (volume < 0) {
        transform.scale.x = -transform.scale.x;
    }
    if (volume != 0) {
        const glm::vec3 back = glm::normalize(axes[2]);
        const glm::vec3 right = glm::normalize(glm::cross(axes[1], back));
        transform.rotation = eulerDegrees({right, glm::cross(back, right), back});
    }
    return transform;
}

glm::vec3 Transform::anglesNear(const glm::mat3& turn, const glm::vec3& near) {
    const auto unwound = [&](const glm::vec3& angles) {
        return angles + 360.0f * glm::round((near - angles) / 360.0f);
    };

    // Straight up or down only the sum of yaw and roll is fixed, so roll stays as it was.
    if (std::hypot(turn[0].y, turn[1].y) < 1e-4f) {
        const glm::mat3 unrolled = turn * glm::mat3(Transform{.rotation = {0, 0, -near.z}}.matrix());
        return unwound(
            {turn[2].y < 0 ? 90 : -90, glm::degrees(std::atan2(-unrolled[0].z, unrolled[0].x)), near.z});
    }

    const glm::vec3 usual = eulerDegrees(turn);
    const glm::vec3 first = unwound(usual);
    const glm::vec3 second = unwound({180 - usual.x, usual.y + 180, usual.z + 180});
    return glm::distance(first, near) <= glm::distance(second, near) ? first : second;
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

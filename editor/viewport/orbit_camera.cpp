#include "editor/viewport/orbit_camera.h"

#include "engine/render/components.h"
#include "engine/spatial/transform.h"

#include <algorithm>
#include <array>
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

constexpr float kFieldOfView = 50;
constexpr float kDegreesPerPixel = 0.3f;
constexpr float kNearest = 0.01f;
constexpr float kFurthest = 1e6f;

float halfHeightAtUnitDistance() {
    return std::tan(glm::radians(kFieldOfView / 2));
}

glm::mat4 facing(const OrbitCamera& camera) {
    return Transform{.rotation = {camera.pitch, camera.yaw, 0}}.matrix();
}

} // namespace

View OrbitCamera::view(glm::ivec2 size) const {
    glm::mat4 pose = facing(*this);
    pose[3] = glm::vec4(pivot, 1) + pose[2] * distance;

    if (orthographic) {
        const glm::vec2 half =
            glm::vec2(size) / static_cast<float>(size.y) * distance * halfHeightAtUnitDistance();
        const float depth = distance * 10 + 300;
        return {pose,
                glm::ortho(-half.x, half.x, -half.y, half.y, -depth, depth),
                {0, 0, size},
                Color{{0.2f, 0.21f, 0.24f, 1}}};
    }

    // The planes follow the distance, so that depth is precise at any scale.
    const Lens lens{{.fov = kFieldOfView, .nearPlane = distance / 100, .farPlane = distance * 100 + 2000}};
    return {.pose = pose,
            .projection = lens.projection(static_cast<float>(size.x) / static_cast<float>(size.y)),
            .area = {0, 0, size},
            .leastShadowDistance = distance * 2};
}

void OrbitCamera::orbit(glm::vec2 pixels) {
    yaw = std::remainder(yaw - pixels.x * kDegreesPerPixel, 360.0f);
    pitch = std::clamp(pitch - pixels.y * kDegreesPerPixel, -90.0f, 90.0f);
}

void OrbitCamera::pan(glm::vec2 fraction) {
    pivot += glm::vec3(facing(*this) * glm::vec4(-fraction.x, fraction.y, 0, 0)) * 2.0f * distance *
             halfHeightAtUnitDistance();
}

void OrbitCamera::zoom(float notches, const glm::vec3& anchor) {
    // The pivot first goes to the anchor's depth, so that the speed suits whatever is under the pointer.
    const glm::vec3 back = facing(*this)[2];
    if (const float further = glm::dot(pivot - anchor, back);
        !orthographic && distance + further > kNearest) {
        pivot -= back * further;
        distance += further;
    }

    const float factor = std::clamp(distance * std::pow(0.87f, notches), kNearest, kFurthest) / distance;
    pivot = anchor + (pivot - anchor) * factor;
    distance *= factor;
}

void OrbitCamera::lookAround(glm::vec2 pixels) {
    const glm::vec3 eye = pivot + glm::vec3(facing(*this)[2]) * distance;
    orbit(pixels * 0.6f);
    pivot = eye - glm::vec3(facing(*this)[2]) * distance;
    orthographic = false;
}

void OrbitCamera::fly(const glm::vec3& way, float seconds) {
    const glm::vec3 direction =
        glm::vec3(facing(*this) * glm::vec4(way.x, 0, way.z, 0)) + glm::vec3(0, way.y, 0);
    pivot += direction * std::clamp(distance * 0.6f, 1.0f, 2000.0f) * seconds;
    orthographic = false;
}

void OrbitCamera::lookAlong(int axis, bool fromPositive) {
    const float side = fromPositive ? 1 : -1;
    pitch = axis == 1 ? -90 * side : 0;
    yaw = std::array{90 * side, 0.0f, 90 - 90 * side}.at(axis);
    orthographic = true;
}

void OrbitCamera::frame(const Aabb& box, float aspect) {
    if (box.empty() || !std::isfinite(box.radius())) {
        return;
    }

    const float radius = box.radius() > 0 ? box.radius() : 2;
    pivot = box.centre();
    distance = std::clamp(radius / std::sin(std::atan(halfHeightAtUnitDistance() * std::min(aspect, 1.0f))),
                          kNearest, kFurthest);
}

void OrbitCamera::lookFrom(const View& view) {
    const glm::vec3 rotation = Transform::fromMatrix(view.pose).rotation;
    orthographic = false;
    pitch = rotation.x;
    yaw = rotation.y;
    pivot = view.eye() - glm::vec3(view.pose[2]) * distance;
}

} // namespace diorama

#include "editor/viewport/orbit_camera.h"

#include "engine/render/components.h"
#include "engine/spatial/transform.h"

#include <algorithm>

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

    // The planes follow the distance, so that depth is precise at any scale.
    const Lens lens{{.fov = kFieldOfView, .nearPlane = distance / 100, .farPlane = distance * 100 + 2000}};
    return {pose, lens.projection(static_cast<float>(size.x) / static_cast<float>(size.y)), {0, 0, size}};
}

void OrbitCamera::orbit(glm::vec2 pixels) {
    yaw = std::remainder(yaw - pixels.x * kDegreesPerPixel, 360.0f);
    pitch = std::clamp(pitch - pixels.y * kDegreesPerPixel, -90.0f, 90.0f);
}

void OrbitCamera::pan(glm::vec2 fraction) {
    pivot += glm::vec3(facing(*this) * glm::vec4(-fraction.x, fraction.y, 0, 0)) * 2.0f * distance *
             halfHeightAtUnitDistance();
}

void OrbitCamera::zoom(float notches) {
    distance = std::clamp(distance * std::pow(0.87f, notches), kNearest, kFurthest);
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
    pitch = rotation.x;
    yaw = rotation.y;
    pivot = view.eye() - glm::vec3(view.pose[2]) * distance;
}

} // namespace diorama

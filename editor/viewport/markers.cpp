#include "editor/viewport/markers.h"

#include "engine/render/cameras.h"
#include "engine/render/lights.h"
#include "engine/spatial/placements.h"

#include <algorithm>

namespace diorama {
namespace {

/// More would bury the picture, so the furthest go.
constexpr std::size_t kMostMarkers = 300;
constexpr std::size_t kMostRanges = 32;

constexpr QColor kLightColor{0xf0, 0xc3, 0x5a};
constexpr QColor kCameraColor{0xc7, 0x9b, 0xf2};

void drawMarkerIcon(Sketch& sketch, const Marker& marker, bool isCamera, bool selected) {
    const glm::vec2 at = marker.pixel;
    sketch.fill(Sketch::circle(at, kMarkerRadius), QColor(20, 22, 26, 200));
    if (selected) {
        sketch.line(Sketch::circle(at, kMarkerRadius), QColor(255, 158, 41), 2, true);
    }

    if (isCamera) {
        sketch.fill(
            {at + glm::vec2(-8, -5), at + glm::vec2(2, -5), at + glm::vec2(2, 5), at + glm::vec2(-8, 5)},
            kCameraColor);
        sketch.fill({at + glm::vec2(1, 0), at + glm::vec2(8, -5), at + glm::vec2(8, 5)}, kCameraColor);
        return;
    }

    sketch.fill(Sketch::circle(at, 3.5f), kLightColor);
    const Sketch::Points rays = Sketch::circle({0, 0}, 1);
    for (std::size_t i = 0; i < rays.size(); i += 2) {
        sketch.line({at + rays[i] * 6.0f - 0.5f, at + rays[i] * 9.0f - 0.5f}, kLightColor);
    }
}

void drawLightRange(Sketch& sketch, const Projector& projector, const Light& light, const glm::mat4& pose) {
    const glm::vec3 origin = pose[3];
    const glm::mat3 axes(pose);

    if (light.type == LightType::Point) {
        for (int axis = 0; axis < 3; ++axis) {
            sketch.line(projector,
                        ringOf(origin, axes[axis] * light.range, axes[(axis + 1) % 3] * light.range),
                        kLightColor);
        }
        return;
    }

    // A cone for a spot, and a bundle of parallel rays for a sun.
    const bool isSpot = light.type == LightType::Spot;
    const float half = glm::radians(light.angle) / 2;
    const float radius = isSpot ? light.range * std::sin(half) : projector.pixelLengthAt(origin) * 22;
    const glm::vec3 along = -axes[2] * (isSpot ? light.range * std::cos(half) : radius * 6);

    const std::vector<glm::vec3> ring =
        ringOf(isSpot ? origin + along : origin, axes[0] * radius, axes[1] * radius);
    sketch.line(projector, ring, kLightColor);
    for (std::size_t i = 1; i < ring.size(); i += ring.size() / 8) {
        sketch.line(projector, std::array{ring[i], isSpot ? origin : ring[i] + along}, kLightColor);
    }
}

void drawCameraRange(Sketch& sketch, const Projector& projector, const Camera& camera,
                     const glm::mat4& pose) {
    const float depth = std::min(camera.farPlane, projector.pixelLengthAt(pose[3]) * 160);
    const bool isFlat = camera.projection == Projection::Orthographic;
    const glm::vec2 half =
        glm::vec2(16.0f / 9, 1) * (isFlat ? camera.size / 2 : depth * std::tan(glm::radians(camera.fov) / 2));

    std::vector<glm::vec3> corners;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}) {
        corners.emplace_back(pose * glm::vec4(corner * half, -depth, 1));
        sketch.line(projector,
                    std::array{glm::vec3(pose * glm::vec4(isFlat ? corner * half : glm::vec2(0), 0, 1)),
                               corners.back()},
                    kCameraColor);
    }
    sketch.line(projector, corners, kCameraColor);
}

} // namespace

std::vector<Marker> markersOf(const EntitySource& source, const Projector& projector) {
    const World& world = source.world();

    std::vector<Entity> entities;
    if (const auto* lights = world.system<Lights>()) {
        std::ranges::copy(lights->live().owners(), std::back_inserter(entities));
    }
    if (const auto* cameras = world.system<Cameras>()) {
        std::ranges::copy(cameras->liveCameras(), std::back_inserter(entities));
    }

    std::vector<std::pair<float, Marker>> seen;
    for (const Entity entity : entities) {
        const glm::vec3 place = worldMatrixOf(world, entity)[3];
        const std::optional<glm::vec2> pixel = projector.pixelOf(place);
        const float distance = glm::distance(place, projector.view().eye());

        if (pixel && *pixel == glm::clamp(*pixel, glm::vec2(0), projector.size()) && distance > 0.01f &&
            !source.marks().hidden.covers(world, entity)) {
            seen.push_back({distance, {entity, *pixel}});
        }
    }

    std::ranges::sort(seen, {}, [](const auto& each) { return each.first; });
    std::vector<Marker> markers;
    for (std::size_t i = std::min(seen.size(), kMostMarkers); i > 0; --i) {
        markers.push_back(seen[i - 1].second);
    }
    return markers;
}

void drawMarkers(Sketch& sketch, const EntitySource& source, const Projector& projector) {
    const World& world = source.world();
    const std::span<const std::string> latest =
        std::span(source.selection()).last(std::min(source.selection().size(), kMostRanges));

    for (const std::string& id : latest) {
        const Entity entity = world.find(id);
        if (const auto* light = world.get<Light>(entity)) {
            drawLightRange(sketch, projector, *light, poseOf(worldMatrixOf(world, entity)));
        }
        if (const auto* camera = world.get<Camera>(entity)) {
            drawCameraRange(sketch, projector, *camera, poseOf(worldMatrixOf(world, entity)));
        }
    }

    for (const Marker& marker : markersOf(source, projector)) {
        drawMarkerIcon(sketch, marker, world.get<Camera>(marker.entity) != nullptr,
                       std::ranges::count(source.selection(), world.id(marker.entity)) > 0);
    }
}

} // namespace diorama

#include "engine/render/probes.h"

#include <algorithm>

namespace diorama {

namespace {

/// Turns the lower half of an octahedron outwards, or back.
glm::vec2 folded(const glm::vec2& place) {
    return {std::copysign(1 - std::abs(place.y), place.x), std::copysign(1 - std::abs(place.x), place.y)};
}

} // namespace

glm::vec3 AmbientCube::at(const glm::vec3& normal) const {
    glm::vec3 light(0);
    for (int axis = 0; axis < 3; ++axis) {
        light += faces[axis * 2 + (normal[axis] < 0 ? 1 : 0)] * normal[axis] * normal[axis];
    }
    return light;
}

glm::vec3 AmbientCube::mean() const {
    return (faces[0] + faces[1] + faces[2] + faces[3] + faces[4] + faces[5]) / 6.0f;
}

void AmbientCube::add(const AmbientCube& other, const glm::vec3& factor) {
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] += other.faces[face] * factor;
    }
}

glm::ivec3 ProbeGrid::cellOf(std::size_t index) const {
    const auto place = static_cast<int>(index);
    return {place % count.x, place / count.x % count.y, place / count.x / count.y};
}

Aabb ProbeGrid::bounds() const {
    glm::mat4 placement(axes);
    placement[3] = {origin, 1};
    return Aabb{glm::vec3(0), glm::vec3(count - 1) * step}.transformed(placement);
}

glm::vec3 DepthMap::directionAt(const glm::vec2& place) {
    const float up = 1 - std::abs(place.x) - std::abs(place.y);
    const glm::vec2 level = up < 0 ? folded(place) : place;
    return glm::normalize(glm::vec3(level.x, up, level.y));
}

float DepthMap::towards(const glm::vec3& way) const {
    const glm::vec2 level =
        glm::vec2(way.x, way.z) / (std::abs(way.x) + std::abs(way.y) + std::abs(way.z) + 1e-9f);
    const glm::vec2 place = ((way.y < 0 ? folded(level) : level) + 1.0f) / 2.0f * float{kSide - 1};
    const glm::ivec2 corner = glm::min(glm::ivec2(place), kSide - 2);
    const glm::vec2 part = place - glm::vec2(corner);

    const auto at = [&](int right, int up) {
        return static_cast<float>(depths[(corner.y + up) * kSide + corner.x + right]) / UINT8_MAX;
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), part.x), glm::mix(at(0, 1), at(1, 1), part.x), part.y);
}

void ProbeSet::sumLayers(std::span<const glm::vec3> radiances, std::vector<AmbientCube>& out) const {
    out.assign(probes.size(), {});
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const ProbeLayer& layer = layers[index];
        for (std::size_t entry = 0; entry < layer.probes.size(); ++entry) {
            out[layer.probes[entry]].add(layer.light[entry], radiances[index]);
        }
    }
}

void ProbeSet::sumRooms(std::span<const glm::vec3> radiances, std::vector<RoomLight>& out) const {
    out.assign(rooms.size(), {.pixels = std::vector(RoomPanorama::kPixels, glm::vec3(0))});
    for (std::size_t index = 0; index < layers.size(); ++index) {
        for (const RoomLight& part : layers[index].rooms) {
            RoomLight& sum = out[part.room];
            sum.light.add(part.light, radiances[index]);
            for (std::size_t pixel = 0; pixel < RoomPanorama::kPixels; ++pixel) {
                sum.pixels[pixel] += part.pixels[pixel] * radiances[index];
            }
        }
    }
}

glm::vec3 ProbeSet::lightAt(std::span<const AmbientCube> light, const glm::vec3& point,
                            const glm::vec3& normal, const glm::vec3& eye) const {
    const glm::vec3 local = glm::clamp(grid.localOf(point + normal * kProbeLift), glm::vec3(0),
                                       glm::vec3(grid.count - 1) * grid.step);
    const glm::ivec3 first = glm::min(glm::ivec3(local / grid.step), grid.count - 2);

    const glm::vec3 towardsEye =
        (eye - point) * grid.axes * std::min(grid.viewBias() / glm::distance(eye, point), 1.0f);

    glm::vec4 sum(0);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 cell = first + glm::ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        const glm::vec3 offset = local - glm::vec3(cell) * grid.step;
        const glm::vec3 nearness = glm::max(1.0f - glm::abs(offset) / grid.step, 0.01f);

        const Probe& probe = probes[grid.indexOf(cell)];
        const float hidden =
            glm::length(offset + towardsEye) - probe.depthMap.towards(offset + towardsEye) * grid.reach();
        const float seen = probe.isValid() ? 1 - glm::smoothstep(0.0f, kProbeTolerance, hidden) : 0;
        const float facing =
            glm::smoothstep(-0.35f, 0.3f,
                            -glm::dot(offset, normal * grid.axes) / (glm::length(offset) + 1e-4f)) +
            1e-4f;
        sum += glm::vec4(light[grid.indexOf(cell)].at(normal * grid.axes), 1) *
               (nearness.x * nearness.y * nearness.z * seen * facing);
    }
    return sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(0);
}

} // namespace diorama

#include "engine/render/cascades.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

/// Where each cascade ends, as a part of the shadow distance.
constexpr std::array kCascadeEnds{0.04f, 0.12f, 0.35f, 1.0f};

/// Room in the map around the sphere, for snapping and filtering.
constexpr float kMapMargin = 1.01f;

Cascade around(const glm::vec3& centre, float radius, const glm::vec3& direction) {
    const float half = radius * kMapMargin;
    const float grain = 2 * half / kCascadeTexels;
    const glm::mat4 fromWorld = viewFromLight(glm::vec3(0), direction);
    const glm::vec3 middle = glm::round(glm::vec3(fromWorld * glm::vec4(centre, 1)) / grain) * grain;

    return {centre, radius,
            glm::ortho(middle.x - half, middle.x + half, middle.y - half, middle.y + half, -middle.z - half,
                       -middle.z + half) *
                fromWorld,
            grain};
}

/// Without perspective, all is equally near, so one cascade covers the depth that there is something in.
Cascade aroundFlatView(const View& view, const Aabb& seen, const glm::vec3& direction) {
    const Aabb inView = seen.transformed(glm::inverse(view.pose));
    const glm::vec2 half(1 / view.projection[0][0], 1 / view.projection[1][1]);
    const glm::vec2 shown =
        glm::min(half, glm::max(glm::abs(glm::vec2(inView.min)), glm::abs(glm::vec2(inView.max))));

    // Growing in steps keeps the size steady while things move.
    const float needed = glm::length(glm::vec3(shown, inView.size().z / 2)) * 1.1f + 1e-3f;
    return around(view.pose * glm::vec4(0, 0, inView.centre().z, 1),
                  std::exp2(std::ceil(std::log2(needed) * 2) / 2), direction);
}

} // namespace

std::array<Cascade, kCascades> cascadesFor(const View& view, const PlacedLight& sun, const Aabb& seen) {
    std::array<Cascade, kCascades> cascades;
    if (view.isOrthographic()) {
        cascades.back() = aroundFlatView(view, seen, sun.direction);
        return cascades;
    }

    const float reach = std::max(sun.lightSource.shadowDistance, view.leastShadowDistance);
    const float slope = std::hypot(1 / view.projection[0][0], 1 / view.projection[1][1]);

    for (std::size_t i = 0; i < kCascades; ++i) {
        // The smallest sphere around this slice of the view.
        const float begin = i == 0 ? 0 : kCascadeEnds.at(i - 1) * reach;
        const float end = kCascadeEnds.at(i) * reach;
        const float depth = std::min((begin + end) / 2 * (1 + slope * slope), end);
        const float radius = std::hypot(end * slope, end - depth);
        const glm::vec3 centre = view.pose * glm::vec4(0, 0, -depth, 1);

        if (glm::distance(glm::clamp(centre, seen.min, seen.max), centre) < radius) {
            cascades.at(i) = around(centre, radius, sun.direction);
        }

        // All that is seen lies in this one, so the coarser ones would never be read.
        if (glm::length(glm::max(seen.max - centre, centre - seen.min)) < radius) {
            break;
        }
    }
    return cascades;
}

glm::mat4 viewFromLight(const glm::vec3& position, const glm::vec3& direction) {
    const glm::vec3 up = std::abs(direction.y) < 0.99f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
    return glm::translate(glm::lookAt(glm::vec3(0), direction, up), -position);
}

} // namespace diorama

#pragma once

#include "engine/render/view_lights.h"

#include <array>

namespace diorama {

inline constexpr std::size_t kCascades = 4;
inline constexpr int kCascadeTexels = 2048;

/// One shadow map of a directional light. It covers a sphere, whose size does not change as the eye turns,
/// and it moves by whole texels, so that the edges of shadows never crawl.
struct Cascade {
    glm::vec3 centre{0};

    /// 0 if it is not used.
    float radius = 0;

    /// To the map's clip space.
    glm::mat4 toMap{1};

    /// The width of a texel, in metres.
    float grain = 0;
};

/// The nearest first. `seen` is around all that can receive a shadow.
std::array<Cascade, kCascades> cascadesFor(const View& view, const PlacedLight& sun, const Aabb& seen);

/// Into the space of a light, where it shines along -Z.
glm::mat4 viewFromLight(const glm::vec3& position, const glm::vec3& direction);

} // namespace diorama

#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

namespace diorama {

/// Cheap to seed, and the same on every system, unlike the distributions of the standard library.
class Random {
public:
    /// Each stream of a seed is a sequence of its own.
    Random(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed + kStride) + stream)) {}

    /// From 0 up to 1.
    float next() { return static_cast<float>(mixed(state_ += kStride) >> 40) / (1 << 24); }

    /// From -1 up to 1.
    float centred() { return next() * 2 - 1; }

    glm::vec2 pair() { return glm::vec2{next(), next()}; }

private:
    static constexpr std::uint64_t kStride = 0x9e3779b97f4a7c15;

    /// SplitMix64.
    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_;
};

/// Spreads the unit square evenly over the directions round +Y, down to the one with that height.
inline glm::vec3 directionOf(const glm::vec2& place, float lowest = -1) {
    const float height = glm::mix(1.0f, lowest, place.x);
    const float out = std::sqrt(std::max(1 - height * height, 0.0f));
    const float around = place.y * glm::two_pi<float>();
    return {out * std::cos(around), height, out * std::sin(around)};
}

/// One of `count` directions that cover the sphere evenly.
inline glm::vec3 spiralDirection(int number, int count) {
    return directionOf((static_cast<float>(number) + 0.5f) *
                       glm::vec2(1 / static_cast<float>(count), glm::golden_ratio<float>()));
}

} // namespace diorama

#pragma once

#include "assets/aabb.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

namespace diorama {

// Baked light, as the renderer takes it. probes.glsl reads it as `ProbeSet::lightAt` does.

inline constexpr std::size_t kMostProbeSets = 16;
inline constexpr std::size_t kMostProbesInASet = 65'536;
inline constexpr std::size_t kMostProbesDrawn = 2 * kMostProbesInASet;

/// A surface is looked up from so many metres in front of it, and a probe stops counting when it is so far
/// out of sight. Together they are no more than a thin wall.
inline constexpr float kProbeLift = 0.06f;
inline constexpr float kProbeTolerance = 0.14f;

/// The light on matt surfaces that face along +X, -X, +Y, -Y, +Z and -Z of a grid.
struct AmbientCube {
    std::array<glm::vec3, 6> faces{};

    /// `normal` is in the grid's axes.
    glm::vec3 at(const glm::vec3& normal) const;
    glm::vec3 mean() const;
    void add(const AmbientCube& other, const glm::vec3& factor);
};

struct ProbeGrid {
    /// In the world, and of length 1.
    glm::mat3 axes{1};

    /// Where the first probe is.
    glm::vec3 origin{0};
    glm::vec3 step{1};
    glm::ivec3 count{0};

    std::size_t size() const { return std::size_t{1} * count.x * count.y * count.z; }
    std::size_t indexOf(const glm::ivec3& cell) const {
        return (std::size_t{1} * cell.z * count.y + cell.y) * count.x + cell.x;
    }
    glm::ivec3 cellOf(std::size_t index) const;
    glm::vec3 positionOf(std::size_t index) const {
        return origin + axes * (glm::vec3(cellOf(index)) * step);
    }

    /// In metres along its axes, from the first probe.
    glm::vec3 localOf(const glm::vec3& point) const { return (point - origin) * axes; }
    Aabb bounds() const;

    /// Whether a probe is in sight is tested from so many metres nearer to the eye. A far probe meets a floor
    /// at a flatter angle, where its depth map is least sure, so a coarse grid needs more.
    float viewBias() const { return 0.4f + 0.9f * std::max(std::max({step.x, step.y, step.z}) - 1, 0.0f); }

    /// No point is further than this from a probe that lights it.
    float reach() const { return glm::length(step) + viewBias() + kProbeLift; }

    bool operator==(const ProbeGrid&) const = default;
};

/// How far a probe sees in each direction, from 0 to 255 for the grid's reach. It never sees further than it
/// says, which is what keeps light from passing through walls. The directions are those of an octahedron,
/// unfolded.
struct DepthMap {
    static constexpr int kSide = 16;

    std::array<std::uint8_t, std::size_t{kSide} * kSide> depths{};

    /// For a place from (-1, -1) to (1, 1). The outermost texels lie on that border.
    static glm::vec3 directionAt(const glm::vec2& place);

    /// From 0 to 1.
    float towards(const glm::vec3& way) const;
};

struct Probe {
    enum class Place : std::uint8_t { InSolid, InOpen };

    Place place = Place::InSolid;

    /// The room that it mirrors.
    std::uint8_t room = 0;

    /// The part of all directions in which it sees the sky.
    float skyVisibility = 0;
    DepthMap depthMap;

    bool isValid() const { return place == Place::InOpen; }
};

/// Light as it is seen from the middle of a room.
struct RoomLight {
    std::uint8_t room = 0;

    /// At the probe there.
    AmbientCube light;

    /// As in a Panorama, along the grid's axes. The sky itself is left black.
    std::vector<glm::vec3> pixels;
};

/// What one source adds to the probes if its radiance is 1. They are stored apart, so that a game can dim
/// one.
struct ProbeLayer {
    enum class Source : std::uint8_t { Sky, Emission, Sun, Lamp };

    Source source = Source::Sky;

    /// For a sun or a lamp: the id of its entity, its `PlacedLight::index`, and where a lamp was or
    /// which way a sun shone.
    std::string entity;
    int index = -1;
    glm::vec3 position{0};

    /// The probes that it reaches, and its light at each.
    std::vector<std::uint32_t> probes;
    std::vector<AmbientCube> light;

    /// For the rooms in which it is among the brightest.
    std::vector<RoomLight> rooms;
};

/// A place from which pictures are taken, for reflections.
struct RoomPanorama {
    static constexpr glm::ivec2 kSize{128, 64};
    static constexpr std::size_t kPixels = std::size_t{1} * kSize.x * kSize.y;
    static constexpr std::size_t kMostInASet = 16;

    /// These are local to the grid. The box stands for the room's walls.
    glm::vec3 centre{0};
    Aabb box;

    /// Of the probe at the centre.
    float skyVisibility = 0;

    /// For each pixel, 1 if it shows the sky.
    std::vector<std::uint8_t> sky;
};

struct ProbeSet {
    /// Tells what it was baked from.
    std::uint64_t digest = 0;

    ProbeGrid grid;
    std::vector<Probe> probes;
    std::vector<ProbeLayer> layers;
    std::vector<RoomPanorama> rooms;

    /// The light at each probe, given the radiance of each layer.
    void sumLayers(std::span<const glm::vec3> radiances, std::vector<AmbientCube>& out) const;

    /// The same for each room.
    void sumRooms(std::span<const glm::vec3> radiances, std::vector<RoomLight>& out) const;

    /// On a matt surface in the world, from the probes round it that see it. `light` is what `sumLayers`
    /// gave.
    glm::vec3 lightAt(std::span<const AmbientCube> light, const glm::vec3& point, const glm::vec3& normal,
                      const glm::vec3& eye) const;
};

inline float luminanceOf(const glm::vec3& light) {
    return glm::dot(light, {0.2126f, 0.7152f, 0.0722f});
}

} // namespace diorama

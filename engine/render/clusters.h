#pragma once

#include "engine/render/view_lights.h"

namespace diorama {

/// Cuts a view into cells, and lists the lamps that reach into each, so that a pixel sums only those.
class Clusters {
public:
    /// Across, up, and away from the eye.
    static constexpr glm::ivec3 kCount{32, 18, 16};
    static constexpr std::size_t kCells = std::size_t{1} * kCount.x * kCount.y * kCount.z;

    void build(const View& view, std::span<const PlacedLight> lamps);

    /// For each cell, by X, then Y, then Z: where its list begins in `lampIndices`. One more has where the
    /// last ends.
    std::span<const std::uint32_t> starts() const { return starts_; }
    std::span<const std::uint16_t> lampIndices() const { return lampIndices_; }

    /// Its product with a point is that point's depth, from 0 at the nearest lamp's reach to 1 at the
    /// furthest. The square root of that gives the slice, so near slices are thinner.
    const glm::vec4& toDepth() const { return toDepth_; }

private:
    /// The cells of one slice that a lamp reaches.
    struct Patch {
        std::uint16_t lamp;
        int slice;
        glm::ivec2 first;
        glm::ivec2 last;
    };

    void addPatches(const View& view, std::uint16_t lamp, const glm::vec3& centre, float range);

    template <class Visit>
    void forEachCell(Visit visit) const;

    float nearest_ = 0;
    float span_ = 1;
    glm::vec4 toDepth_{0};
    std::vector<Patch> patches_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint16_t> lampIndices_;
};

} // namespace diorama

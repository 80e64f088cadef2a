#pragma once

#include "engine/spatial/random.h"

#include <map>
#include <vector>

namespace diorama {

/// An endless field of random places that keep a spacing. A place depends on nothing around it, and a higher
/// density only adds places.
class ScatterPattern {
public:
    struct Spot {
        glm::vec2 place;

        /// For whatever else is random about it.
        Random random;
    };

    ScatterPattern(int seed, float spacing);

    /// Those from `low` up to `high`. `density` is for a square metre, and is reached if the spacing has room
    /// for it.
    std::vector<Spot> spotsWithin(const glm::vec2& low, const glm::vec2& high, float density) const;

private:
    void fillTile(float spacing);
    void addSpots(glm::ivec2 patch, float density, std::vector<Spot>& out) const;

    std::uint64_t seed_;
    float patchSide_ = 4;

    /// With a spacing, one packed tile repeats, and each patch takes its own choice of the tile's places. So
    /// the repetition does not show.
    int patchesAlongTile_ = 0;
    float packedDensity_ = 0;
    std::map<std::pair<int, int>, std::vector<glm::vec2>> tile_;
};

} // namespace diorama

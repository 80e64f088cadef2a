#include "engine/scatter/scatter_pattern.h"

#include "assets/raster.h"
#include "engine/scatter/components.h"

namespace diorama {

namespace {

/// A tile is at least so many spacings wide.
constexpr float kSpacingsInTile = 48;

/// Below this, the patches would be too many.
constexpr float kLeastSpacing = 0.02f;

/// More would find little room that is still free.
constexpr int kDartsForEachBin = 10;

glm::ivec2 wrapped(glm::ivec2 place, int side) {
    return (place % side + side) % side;
}

} // namespace

ScatterPattern::ScatterPattern(int seed, float spacing) : seed_(static_cast<std::uint32_t>(seed)) {
    if (spacing > 0) {
        fillTile(std::max(spacing, kLeastSpacing));
    }
}

void ScatterPattern::fillTile(float spacing) {
    const float side = std::exp2(std::ceil(std::log2(spacing * kSpacingsInTile)));
    patchSide_ = std::min(side, kScatterCellSide);
    patchesAlongTile_ = static_cast<int>(side / patchSide_);

    const int bins = static_cast<int>(side / spacing);
    std::vector<std::vector<glm::vec2>> taken(static_cast<std::size_t>(bins) * bins);
    const auto takenIn = [&](glm::ivec2 bin) -> std::vector<glm::vec2>& {
        bin = wrapped(bin, bins);
        return taken[bin.y * bins + bin.x];
    };

    Random random(seed_, UINT64_MAX);
    for (int dart = 0; dart < bins * bins * kDartsForEachBin; ++dart) {
        const glm::vec2 place = random.pair() * side;
        const glm::ivec2 bin(place / side * static_cast<float>(bins));

        bool hasRoom = true;
        Raster::forEachPlace(bin - 1, bin + 1, [&](glm::ivec2 near) {
            for (const glm::vec2& other : takenIn(near)) {
                const glm::vec2 apart = glm::abs(other - place);
                hasRoom = hasRoom && glm::length(glm::min(apart, side - apart)) >= spacing;
            }
        });

        if (hasRoom) {
            const glm::ivec2 patch(place / patchSide_);
            takenIn(bin).push_back(place);
            tile_[{patch.x, patch.y}].push_back(place - glm::vec2(patch) * patchSide_);
            packedDensity_ += 1 / (side * side);
        }
    }
}

std::vector<ScatterPattern::Spot> ScatterPattern::spotsWithin(const glm::vec2& low, const glm::vec2& high,
                                                              float density) const {
    std::vector<Spot> spots;
    Raster::forEachPlace(glm::floor(low / patchSide_), glm::ceil(high / patchSide_) - 1.0f,
                         [&](glm::ivec2 patch) { addSpots(patch, density, spots); });

    std::erase_if(spots, [&](const Spot& spot) {
        return glm::any(glm::lessThan(spot.place, low)) || glm::any(glm::greaterThanEqual(spot.place, high));
    });
    return spots;
}

void ScatterPattern::addSpots(glm::ivec2 patch, float density, std::vector<Spot>& out) const {
    const std::uint64_t stream =
        std::uint64_t{static_cast<std::uint32_t>(patch.x)} << 32 | static_cast<std::uint32_t>(patch.y);
    const auto add = [&](const glm::vec2& offset, std::size_t number) {
        out.push_back({glm::vec2(patch) * patchSide_ + offset, Random(seed_ << 32 | number, ~stream)});
    };

    Random random(seed_, stream);
    const float rounding = random.next();
    if (patchesAlongTile_ == 0) {
        const auto count = static_cast<std::size_t>(density * patchSide_ * patchSide_ + rounding);
        for (std::size_t number = 0; number < count; ++number) {
            add(random.pair() * patchSide_, number);
        }
        return;
    }

    const glm::ivec2 inTile = wrapped(patch, patchesAlongTile_);
    const auto found = tile_.find({inTile.x, inTile.y});
    if (found == tile_.end()) {
        return;
    }

    // They are in the order of the darts, so a run of them is spread over the whole patch.
    const std::vector<glm::vec2>& places = found->second;
    const auto size = static_cast<float>(places.size());
    const auto count = static_cast<std::size_t>(std::min(size * density / packedDensity_ + rounding, size));
    const auto first = static_cast<std::size_t>(random.next() * size);
    for (std::size_t number = 0; number < count; ++number) {
        add(places[(first + number) % places.size()], number);
    }
}

} // namespace diorama

#pragma once

#include "assets/result.h"

#include <glm/glm.hpp>
#include <memory>
#include <vector>

namespace diorama {

/// A grid of 16-bit numbers, kept in tiles. A copy shares its tiles until one is written, so it costs little.
class Raster {
public:
    static constexpr int kTileSide = 32;

    Raster() = default;
    Raster(glm::ivec2 size, int channels, std::uint16_t fill);

    glm::ivec2 size() const { return size_; }
    int channels() const { return channels_; }
    glm::ivec2 tileCount() const { return (size_ + kTileSide - 1) / kTileSide; }

    /// Beyond the edge, it repeats the edge.
    std::uint16_t at(glm::ivec2 place, int channel = 0) const {
        place = glm::clamp(place, glm::ivec2(0), size_ - 1);
        const std::shared_ptr<Tile>& tile = tiles_[indexOf(place / kTileSide)];
        return tile ? (*tile)[offsetOf(place, channel)] : fill_;
    }

    /// Between its samples.
    float smoothAt(const glm::vec2& place, int channel = 0) const;

    /// The value is rounded, and kept within 16 bits.
    void set(glm::ivec2 place, int channel, float value);

    /// These three take a raster of the same size and fill.
    void takeTile(glm::ivec2 tile, const Raster& other) {
        tiles_[indexOf(tile)] = other.tiles_[indexOf(tile)];
    }
    bool tileEquals(glm::ivec2 tile, const Raster& other) const;
    std::vector<glm::ivec2> tilesDifferingFrom(const Raster& other) const;

    /// Calls `visit` with each place of a tile that lies within the raster, row by row.
    template <class Visit>
    void forEachIn(glm::ivec2 tile, Visit visit) const {
        forEachPlace(tile * kTileSide, glm::min((tile + 1) * kTileSide, size_) - 1, visit);
    }

    /// From `first` to `last`, with both.
    template <class Visit>
    static void forEachPlace(glm::ivec2 first, glm::ivec2 last, Visit visit) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                visit(glm::ivec2(x, y));
            }
        }
    }

private:
    using Tile = std::vector<std::uint16_t>;

    std::size_t indexOf(glm::ivec2 tile) const {
        return static_cast<std::size_t>(tile.y) * tileCount().x + tile.x;
    }
    std::size_t offsetOf(glm::ivec2 place, int channel) const {
        return static_cast<std::size_t>(place.y % kTileSide * kTileSide + place.x % kTileSide) * channels_ +
               channel;
    }

    glm::ivec2 size_{0};
    int channels_ = 1;
    std::uint16_t fill_ = 0;

    /// Null for one that has only the fill.
    std::vector<std::shared_ptr<Tile>> tiles_;
};

inline constexpr int kLargestRaster = 4097;

/// Reads a grey PNG of 8 or 16 bits.
Result<Raster> decodeHeightmap(std::string_view bytes);

} // namespace diorama

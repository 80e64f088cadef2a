#include "assets/raster.h"

#include "assets/image.h"

#include <stb_image.h>

namespace diorama {

Raster::Raster(glm::ivec2 size, int channels, std::uint16_t fill)
    : size_(size), channels_(channels), fill_(fill),
      tiles_(static_cast<std::size_t>(tileCount().x) * tileCount().y) {}

float Raster::smoothAt(const glm::vec2& place, int channel) const {
    const glm::ivec2 corner = glm::floor(place);
    const glm::vec2 part = place - glm::vec2(corner);
    const auto row = [&](int down) {
        return glm::mix<float>(at(corner + glm::ivec2(0, down), channel),
                               at(corner + glm::ivec2(1, down), channel), part.x);
    };
    return glm::mix(row(0), row(1), part.y);
}

void Raster::set(glm::ivec2 place, int channel, float value) {
    const auto number = static_cast<std::uint16_t>(std::lrint(std::clamp<float>(value, 0, UINT16_MAX)));
    if (number == at(place, channel)) {
        return;
    }

    std::shared_ptr<Tile>& tile = tiles_[indexOf(place / kTileSide)];
    if (tile.use_count() != 1) {
        tile = std::make_shared<Tile>(
            tile ? *tile : Tile(static_cast<std::size_t>(channels_) * kTileSide * kTileSide, fill_));
    }
    (*tile)[offsetOf(place, channel)] = number;
}

bool Raster::tileEquals(glm::ivec2 tile, const Raster& other) const {
    const std::shared_ptr<Tile>& own = tiles_[indexOf(tile)];
    const std::shared_ptr<Tile>& theirs = other.tiles_[indexOf(tile)];
    return own == theirs || (own && theirs && *own == *theirs);
}

std::vector<glm::ivec2> Raster::tilesDifferingFrom(const Raster& other) const {
    std::vector<glm::ivec2> tiles;
    forEachPlace(glm::ivec2(0), tileCount() - 1, [&](glm::ivec2 tile) {
        if (!tileEquals(tile, other)) {
            tiles.push_back(tile);
        }
    });
    return tiles;
}

Result<Raster> decodeHeightmap(std::string_view bytes) {
    return measureImage(bytes).and_then([&](glm::ivec2 size) -> Result<Raster> {
        if (std::max(size.x, size.y) > kLargestRaster || std::min(size.x, size.y) < 2) {
            return failure("it is {}x{}, and a heightmap has from 2 to {} pixels a side", size.x, size.y,
                           kLargestRaster);
        }

        int channels = 0;
        const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
            stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                     static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)), &size.x,
                                     &size.y, &channels, 1),
            stbi_image_free);
        if (!pixels) {
            return failure("it is damaged, or is no PNG");
        }

        Raster raster(size, 1, 0);
        Raster::forEachPlace(glm::ivec2(0), size - 1, [&](glm::ivec2 place) {
            raster.set(place, 0, pixels.get()[place.y * size.x + place.x]);
        });
        return raster;
    });
}

} // namespace diorama

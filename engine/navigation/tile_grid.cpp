#include "engine/navigation/tile_grid.h"

#include "assets/raster.h"

namespace diorama {

Result<TileGrid> TileGrid::of(const NavigationArea& area, const glm::mat4& matrix) {
    TileGrid grid{area, Aabb{-area.size / 2.0f, area.size / 2.0f}.transformed(matrix)};
    const glm::vec3 size = grid.bounds.size();

    // The finest cells find the narrowest doors, but in a large area they would take long.
    for (const auto& [cells, mostTiles] : {std::pair(3, kMostTiles / 4), {2, kMostTiles}, {1, kMostTiles}}) {
        grid.cellsInRadius = cells;
        if (std::isfinite(grid.bounds.radius()) &&
            std::ceil(size.x / grid.tileSide()) * std::ceil(size.z / grid.tileSide()) <=
                static_cast<float>(mostTiles)) {
            return grid;
        }
    }
    return failure("it is {:.0f} by {:.0f} m, and with this radius the limit is {:.0f} m squared", size.x,
                   size.z, std::sqrt(kMostTiles) * grid.tileSide());
}

Aabb TileGrid::reachOf(glm::ivec2 tile) const {
    const glm::vec3 low = bounds.min + glm::vec3(tile.x, 0, tile.y) * tileSide();
    const Aabb own{low, low + glm::vec3(tileSide(), bounds.size().y + area.height, tileSide())};
    return own.grown(glm::vec3(border(), 0, border()) * cellSide());
}

std::vector<glm::ivec2> TileGrid::tilesMeeting(const Aabb& box) const {
    const auto tileAt = [&](const glm::vec3& point) {
        const glm::vec3 tiles = (point - bounds.min) / tileSide();
        return glm::ivec2(glm::clamp(glm::vec2(tiles.x, tiles.z), glm::vec2(0), glm::vec2(count() - 1)));
    };

    std::vector<glm::ivec2> tiles;
    if (!box.empty()) {
        Raster::forEachPlace(glm::max(tileAt(box.min) - 1, 0), glm::min(tileAt(box.max) + 1, count() - 1),
                             [&](glm::ivec2 tile) {
                                 if (reachOf(tile).meets(box)) {
                                     tiles.push_back(tile);
                                 }
                             });
    }
    return tiles;
}

} // namespace diorama

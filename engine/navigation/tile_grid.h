#pragma once

#include "assets/result.h"
#include "engine/navigation/components.h"
#include <vector>

namespace diorama {

/// How a navigation area is cut into tiles, and those into cells. It lies along the world's axes.
struct TileGrid {
    static constexpr int kCellsAlongTile = 64;

    /// Detour has 22 bits for the number of a tile and of a polygon in it.
    static constexpr int kMostTiles = 1 << 12;
    static constexpr int kMostPolygons = 1 << 10;

    /// It fails if the tiles would be too many.
    static Result<TileGrid> of(const NavigationArea& area, const glm::mat4& matrix);

    NavigationArea area;
    Aabb bounds;
    int cellsInRadius = 1;

    float cellSide() const { return area.radius / static_cast<float>(cellsInRadius); }
    float tileSide() const { return cellSide() * kCellsAlongTile; }
    glm::ivec2 count() const {
        return glm::max(glm::ceil(glm::vec2(bounds.size().x, bounds.size().z) / tileSide()), 1.0f);
    }

    /// So many cells round a tile decide what is in it.
    int border() const { return cellsInRadius + 3; }

    /// With that border, and with the headroom above the area.
    Aabb reachOf(glm::ivec2 tile) const;

    /// The tiles whose reach meets a box.
    std::vector<glm::ivec2> tilesMeeting(const Aabb& box) const;

    bool operator==(const TileGrid&) const = default;
};

} // namespace diorama

#pragma once

#include "engine/navigation/tile_grid.h"
#include "engine/physics/solid_set.h"

namespace diorama {

/// One tile in Detour's format. It is empty if there is nothing to walk on. Any thread may call this.
Result<std::vector<unsigned char>> buildTile(const TileGrid& grid, glm::ivec2 tile, const SolidSet& solids);

} // namespace diorama

#pragma once

#include "engine/brush/polygon.h"
#include <span>

namespace diorama {

/// Gives the polygons of a closed surface the same corners wherever they meet, so that no crack shows between
/// them when they are drawn. A corner of one may then lie on the straight edge of another. Those that have no
/// area are left out.
std::vector<Polygon> stitched(std::span<const Polygon> surface);

} // namespace diorama

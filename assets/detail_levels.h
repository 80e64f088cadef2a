#pragma once

#include "assets/geometry.h"

namespace diorama {

/// Each has about a third of the triangles of the one before. A small mesh gets none.
std::vector<DetailLevel> detailLevelsOf(const Geometry& geometry);

} // namespace diorama

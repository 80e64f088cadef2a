#pragma once

#include "assets/model.h"

namespace diorama {

/// A part's triangles, where its placement puts them, cut across X at each multiple of `width` from `start`.
/// So they can be bent.
Geometry slicedAlongX(const Part& part, float start, float width);

} // namespace diorama

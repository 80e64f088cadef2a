#pragma once

#include "assets/result.h"
#include "engine/brush/components.h"
#include "engine/brush/polyhedron.h"
#include <string>

namespace diorama {

inline constexpr std::size_t kMostOutlinePoints = 128;

/// The face of whatever other brushes lay bare.
inline constexpr int kBaredFace = 0;

/// A brush by itself, in its own space.
struct BrushGeometry {
    Polyhedron body;

    /// The names of its faces, which are its material's slots.
    std::vector<std::string> faces;

    /// The face that goes round it in facets, if there is one, and its corners in their order.
    int roundFace = -1;
    std::vector<glm::dvec3> roundCorners;
};

/// Fails only for an outline, with what is wrong with its points.
Result<BrushGeometry> geometryOf(const Brush& brush);

/// Where an outline's points are, as X and Z, once they are stretched to fill its size.
std::vector<glm::dvec2> cornersOfOutline(const Brush& brush);

} // namespace diorama

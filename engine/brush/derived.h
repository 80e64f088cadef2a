#pragma once

#include "engine/brush/brush_geometry.h"
#include <memory>

namespace diorama {

struct ShapedBrush {
    std::shared_ptr<const BrushGeometry> geometry;
};

// These two depend on other brushes, so the system `brushes` writes them. They are in the brush's own space.

/// What the subtracting brushes leave of it, which is what it collides with.
struct CutBrush {
    /// Null unless it is live, and adds.
    std::shared_ptr<const BrushGeometry> geometry;
    std::shared_ptr<const Polyhedron> body;
    glm::mat4 matrix{1};
};

/// That, less the brushes that it gives way to, which is what is drawn.
struct ShownBrush {
    std::shared_ptr<const BrushGeometry> geometry;
    std::vector<Polygon> surface;

    /// The world matrix for which its textures are mapped.
    glm::mat4 mapping{1};
};

} // namespace diorama

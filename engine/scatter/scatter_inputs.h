#pragma once

#include "assets/raster.h"
#include "engine/physics/solid_set.h"
#include "engine/scatter/scatter_model.h"
#include "engine/scatter/scatter_pattern.h"
#include "engine/spline/polyline.h"

namespace diorama {

/// A spline that a scatter keeps clear of, in the scatter's space.
struct ClearedLine {
    Polyline line;
    float reach = 0;

    bool operator==(const ClearedLine&) const = default;
};

struct ClearedSolids {
    SolidSet solids;
    float margin = 0;
};

/// All that decides where a scatter's instances stand. Any number of threads may read it.
struct ScatterInputs {
    const Scatter& scatter;
    const ScatterSources& sources;
    const ScatterPattern& pattern;
    glm::mat4 toWorld;

    SolidSet ground;
    std::span<const ClearedLine> clearedLines;
    std::vector<ClearedSolids> clearedSolids;

    /// Null if nothing is painted.
    const Raster* paint = nullptr;

    /// Null if it has no instance.
    std::shared_ptr<const ScatterCell> deriveCell(glm::ivec2 cell) const;
};

/// The part of a scatter's box that lies in a cell.
Aabb boxOfCell(const Scatter& scatter, glm::ivec2 cell);

/// Before any stroke.
Raster unpaintedCover(const Scatter& scatter);

/// The sample of the paint at an X and Z.
inline glm::vec2 paintSampleAt(const glm::vec2& place) {
    return place + kLargestScatter / 2.0f;
}

} // namespace diorama

#pragma once

#include "assets/model.h"
#include "engine/schema/field.h"

namespace diorama {

/// A scatter is derived, culled and derived again in squares of so many metres.
inline constexpr float kScatterCellSide = 16;

/// Its paint has a sample for each metre of this, about its origin. So paint stays in place when it grows.
inline constexpr int kLargestScatter = 4096;

// Authored. scatter_feature.cpp describes each field.

struct ScatterItem {
    std::string source = "builtin:box";
    float weight = 1;
    float scale = 1;

    bool operator==(const ScatterItem&) const = default;
};

struct ScatterClearing {
    EntityRef obstacle;
    float margin = 1;

    bool operator==(const ScatterClearing&) const = default;
};

enum class ScatterCollider : std::uint8_t { None, Trunk, Box, Mesh };

struct Scatter {
    std::vector<ScatterItem> items;
    glm::vec3 size{32, 20, 32};
    float density = 0.1f;
    float spacing = 0;
    int seed = 0;

    float slope = 45;
    std::optional<float> minHeight;
    std::optional<float> maxHeight;
    std::vector<ScatterClearing> avoid;
    float coverage = 1;

    /// As PaintedRaster has it.
    Value paint;

    float minScale = 1;
    float maxScale = 1;
    float turn = 360;
    float lean = 0;
    float sink = 0;

    ScatterCollider collider = ScatterCollider::None;
    std::optional<float> distance;

    bool operator==(const Scatter&) const = default;
};

// Derived.

class ScatterModel;

/// One for each item.
struct ScatterSources {
    std::vector<std::shared_ptr<const Model>> models;
};

/// Its system writes it, once for any number of edits. Both are null while the scatter is not live.
struct ScatterShape {
    std::shared_ptr<const ScatterModel> drawn;

    /// Null also if it has no colliders.
    std::shared_ptr<const ScatterModel> solid;
};

} // namespace diorama

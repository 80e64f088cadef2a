#pragma once

#include "assets/pbr_material.h"
#include "assets/raster.h"
#include "engine/schema/color.h"
#include "engine/schema/value.h"

#include <optional>

namespace diorama {

inline constexpr int kMostTerrainLayers = 8;

// Authored. terrain_feature.cpp describes each field.

struct TerrainLayer {
    std::optional<std::string> source;
    std::optional<Color> color;
    std::optional<float> minSlope;
    std::optional<float> maxSlope;
    std::optional<float> minHeight;
    std::optional<float> maxHeight;
};

struct Terrain {
    glm::vec3 size{128, 40, 128};
    std::optional<std::string> heightmap;
    std::optional<int> resolution;
    float level = 0;
    std::vector<TerrainLayer> layers;

    /// As PaintedRaster has them.
    Value heights;
    Value paint;
    Value holes;
};

// Derived.

class TerrainMaterial;
class TerrainModel;

struct TerrainFiles {
    /// Null for none.
    std::shared_ptr<const Raster> heightmap;
    std::shared_ptr<const TerrainMaterial> material;
};

/// Its system writes it, once for any number of edits.
struct TerrainShape {
    /// Null while the terrain is not live.
    std::shared_ptr<const TerrainModel> model;
};

} // namespace diorama

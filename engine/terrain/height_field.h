#pragma once

#include "assets/geometry.h"
#include "engine/terrain/terrain_material.h"

namespace diorama {

/// A terrain's samples, and where they are in its entity's space. A cell has the number of its corner at -X
/// and -Z.
struct HeightField {
    glm::vec3 size{1};
    Raster heights;
    Raster paint;
    Raster holes;

    glm::ivec2 cells() const { return heights.size() - 1; }
    glm::vec2 cellSize() const { return glm::vec2(size.x, size.z) / glm::vec2(cells()); }

    /// Between X and Z, and samples.
    glm::vec2 placeOf(const glm::vec2& sample) const {
        return (sample / glm::vec2(cells()) - 0.5f) * glm::vec2(size.x, size.z);
    }
    glm::vec2 sampleAt(const glm::vec2& place) const {
        return (place / glm::vec2(size.x, size.z) + 0.5f) * glm::vec2(cells());
    }

    float metresOf(float height) const { return height / UINT16_MAX * size.y; }

    glm::vec3 pointAt(glm::ivec2 sample) const {
        const glm::vec2 place = placeOf(glm::clamp(sample, glm::ivec2(0), cells()));
        return {place.x, metresOf(heights.at(sample)), place.y};
    }

    bool isHole(glm::ivec2 cell) const { return holes.at(cell) > UINT16_MAX / 2; }
};

/// A square of so many cells, of `stride` samples each, is drawn as one mesh.
inline constexpr int kChunkCells = Raster::kTileSide;

/// The sides at -X, +X, -Z and +Z, for those that meet a chunk with twice the stride.
using CoarseSides = std::array<bool, 4>;

/// Its vertices hold the painted weights, as terrain.glsl reads them.
Geometry chunkGeometry(const HeightField& field, glm::ivec2 first, int stride, const CoarseSides& coarse);

/// Gives such vertices plain colours instead. `base` is the height of the terrain's origin in the world.
void colorVertices(Geometry& geometry, const TerrainMaterial& material, float base);

} // namespace diorama

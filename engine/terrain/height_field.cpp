#include "engine/terrain/height_field.h"

namespace diorama {

namespace {

Vertex vertexAt(const HeightField& field, glm::ivec2 sample, int stride) {
    sample = glm::min(sample, field.cells());
    const glm::vec3 alongX =
        field.pointAt(sample + glm::ivec2(stride, 0)) - field.pointAt(sample - glm::ivec2(stride, 0));
    const glm::vec3 alongZ =
        field.pointAt(sample + glm::ivec2(0, stride)) - field.pointAt(sample - glm::ivec2(0, stride));
    const auto weight = [&](int layer) {
        return static_cast<float>(field.paint.at(sample, layer)) / UINT16_MAX;
    };

    return {field.pointAt(sample),
            glm::normalize(glm::cross(alongZ, alongX)),
            {weight(4), weight(5)},
            {weight(0), weight(1), weight(2), weight(3)},
            {weight(6), weight(7)}};
}

} // namespace

Geometry chunkGeometry(const HeightField& field, glm::ivec2 first, int stride, const CoarseSides& coarse) {
    Geometry geometry;
    Raster::forEachPlace({0, 0}, glm::ivec2(kChunkCells), [&](glm::ivec2 corner) {
        geometry.vertices.push_back(vertexAt(field, first + corner * stride, stride));
    });

    // Along a coarser neighbour every other vertex is left out, so the two share their edges exactly.
    const auto indexOf = [&](glm::ivec2 corner) {
        const bool skipsZ = (corner.x == 0 && coarse[0]) || (corner.x == kChunkCells && coarse[1]);
        const bool skipsX = (corner.y == 0 && coarse[2]) || (corner.y == kChunkCells && coarse[3]);
        corner += glm::ivec2(skipsX, skipsZ) * (corner % 2);
        return static_cast<std::uint32_t>(corner.y * (kChunkCells + 1) + corner.x);
    };

    const glm::ivec2 last = glm::min((field.cells() - 1 - first) / stride, kChunkCells - 1);
    Raster::forEachPlace({0, 0}, last, [&](glm::ivec2 cell) {
        if (!field.isHole(first + cell * stride + stride / 2)) {
            for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
                geometry.indices.push_back(indexOf(cell + corner));
            }
        }
    });
    return geometry;
}

void colorVertices(Geometry& geometry, const TerrainMaterial& material, float base) {
    for (Vertex& vertex : geometry.vertices) {
        const std::array painted{vertex.color.r, vertex.color.g, vertex.color.b,    vertex.color.a,
                                 vertex.uv.x,    vertex.uv.y,    vertex.secondUv.x, vertex.secondUv.y};
        vertex = {.position = vertex.position,
                  .normal = vertex.normal,
                  .color = {material.colorAt(painted, vertex.normal, base + vertex.position.y), 1}};
    }
}

} // namespace diorama

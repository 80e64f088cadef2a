#pragma once

#include "assets/aabb.h"

#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <vector>

namespace diorama {

struct Vertex {
    glm::vec3 position{0};

    /// Zero where the surface is to be shaded flat.
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec4 color{1};
    glm::vec2 secondUv{0};

    /// w says which way the bitangent points.
    glm::vec4 tangent{0};
};

/// The joints of a skin that move one vertex. The weights add up to 1.
struct Influence {
    glm::u16vec4 joints{0};
    glm::vec4 weights{1, 0, 0, 0};
};

/// What a morph target at full weight adds to one vertex.
struct MorphOffset {
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

enum class Topology : std::uint8_t { Triangles, Lines, Points };

/// Fewer triangles between the same vertices, which stand in for a mesh from afar.
struct DetailLevel {
    std::vector<std::uint32_t> indices;

    /// It looks like the whole mesh where a pixel spans at least this much of the mesh's own space.
    float pixelSpan = 0;
};

/// Every index is known to name a vertex.
struct Geometry {
    Topology topology = Topology::Triangles;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    bool hasTangents = false;

    /// None, or one for each vertex.
    std::vector<Influence> influences;

    /// For each target, one for each vertex.
    std::vector<MorphOffset> morphs;

    /// Each coarser than the one before.
    std::vector<DetailLevel> levels;

    std::size_t morphCount() const { return morphs.empty() ? 0 : morphs.size() / vertices.size(); }

    Aabb bounds() const {
        Aabb box;
        for (const Vertex& vertex : vertices) {
            box.add(vertex.position);
        }
        return box;
    }
};

} // namespace diorama

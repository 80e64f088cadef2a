#include "assets/gltf/geometry.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <numeric>

namespace diorama::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

template <class Vector>
void readAttribute(const tinygltf::Model& file, const tinygltf::Primitive& primitive, const std::string& name,
                   Vector Vertex::*member, std::vector<Vertex>& vertices) {
    const auto attribute = primitive.attributes.find(name);
    if (attribute == primitive.attributes.end()) {
        return;
    }

    const std::vector<glm::vec4> values = readVectors(file, attribute->second);
    if (!vertices.empty() && values.size() != vertices.size()) {
        throw Damaged(fmt::format("{} has {} values for {} vertices", name, values.size(), vertices.size()));
    }

    vertices.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        vertices[i].*member = Vector(values[i]);
    }
}

Indices linesOfStrip(const Indices& strip, bool closed) {
    Indices lines;
    for (std::size_t i = 1; i < strip.size() + (closed ? 1 : 0); ++i) {
        lines.insert(lines.end(), {strip[i - 1], strip[i % strip.size()]});
    }
    return lines;
}

Indices trianglesOfStrip(const Indices& strip) {
    Indices triangles;
    for (std::size_t i = 0; i + 2 < strip.size(); ++i) {
        triangles.insert(triangles.end(), {strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]});
    }
    return triangles;
}

Indices trianglesOfFan(const Indices& fan) {
    Indices triangles;
    for (std::size_t i = 1; i + 1 < fan.size(); ++i) {
        triangles.insert(triangles.end(), {fan[0], fan[i], fan[i + 1]});
    }
    return triangles;
}

std::pair<Topology, Indices> asList(int mode, Indices indices) {
    switch (mode) {
    case TINYGLTF_MODE_POINTS:
        return {Topology::Points, std::move(indices)};
    case TINYGLTF_MODE_LINE:
        return {Topology::Lines, std::move(indices)};
    case TINYGLTF_MODE_LINE_LOOP:
    case TINYGLTF_MODE_LINE_STRIP:
        return {Topology::Lines, linesOfStrip(indices, mode == TINYGLTF_MODE_LINE_LOOP)};
    case TINYGLTF_MODE_TRIANGLES:
        indices.resize(indices.size() / 3 * 3);
        return {Topology::Triangles, std::move(indices)};
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        return {Topology::Triangles, trianglesOfStrip(indices)};
    case TINYGLTF_MODE_TRIANGLE_FAN:
        return {Topology::Triangles, trianglesOfFan(indices)};
    default:
        throw Damaged(fmt::format("a mesh has the unknown mode {}", mode));
    }
}

} // namespace

Geometry readGeometry(const tinygltf::Model& file, const tinygltf::Primitive& primitive) {
    Geometry geometry;
    readAttribute(file, primitive, "POSITION", &Vertex::position, geometry.vertices);
    if (geometry.vertices.empty()) {
        return geometry;
    }

    readAttribute(file, primitive, "NORMAL", &Vertex::normal, geometry.vertices);
    readAttribute(file, primitive, "TEXCOORD_0", &Vertex::uv, geometry.vertices);
    readAttribute(file, primitive, "COLOR_0", &Vertex::color, geometry.vertices);

    Indices indices(geometry.vertices.size());
    if (primitive.indices >= 0) {
        indices = readIndices(file, primitive.indices);
    } else {
        std::iota(indices.begin(), indices.end(), 0);
    }
    if (!indices.empty() && std::ranges::max(indices) >= geometry.vertices.size()) {
        throw Damaged(fmt::format("a mesh refers to vertex {}, but has {}", std::ranges::max(indices),
                                  geometry.vertices.size()));
    }

    std::tie(geometry.topology, geometry.indices) = asList(primitive.mode, std::move(indices));
    return geometry;
}

} // namespace diorama::gltf

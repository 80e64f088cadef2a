#include "engine/spline/slicing.h"

namespace diorama {

namespace {

using Outline = std::vector<std::uint32_t>;

Vertex between(const Vertex& a, const Vertex& b, float part) {
    Vertex vertex = a;
    vertex.position = glm::mix(a.position, b.position, part);
    vertex.normal = glm::mix(a.normal, b.normal, part);
    vertex.uv = glm::mix(a.uv, b.uv, part);
    vertex.secondUv = glm::mix(a.secondUv, b.secondUv, part);
    vertex.color = glm::mix(a.color, b.color, part);
    return vertex;
}

/// Gives what lies below `x`, and leaves the rest in `outline`.
Outline cutOff(Outline& outline, float x, std::vector<Vertex>& vertices) {
    std::array<Outline, 2> halves;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vertex from = vertices[outline[corner]];
        const Vertex to = vertices[outline[(corner + 1) % outline.size()]];
        halves.at(from.position.x < x ? 0 : 1).push_back(outline[corner]);

        if ((from.position.x < x) != (to.position.x < x)) {
            for (Outline& half : halves) {
                half.push_back(static_cast<std::uint32_t>(vertices.size()));
            }
            vertices.push_back(between(from, to, (x - from.position.x) / (to.position.x - from.position.x)));
        }
    }
    outline = halves[1];
    return halves[0];
}

void addFan(const Outline& outline, bool isMirrored, Geometry& out) {
    for (std::size_t next = 2; next < outline.size(); ++next) {
        out.indices.insert(out.indices.end(), {outline[0], outline[isMirrored ? next : next - 1],
                                               outline[isMirrored ? next - 1 : next]});
    }
}

} // namespace

Geometry slicedAlongX(const Part& part, float start, float width) {
    const Geometry& whole = *part.geometry;
    Geometry sliced{.topology = whole.topology};
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3(part.placement)));
    for (Vertex vertex : whole.vertices) {
        vertex.position = part.placement * glm::vec4(vertex.position, 1);
        vertex.normal = forNormals * vertex.normal;
        sliced.vertices.push_back(vertex);
    }
    if (whole.topology != Topology::Triangles) {
        sliced.indices = whole.indices;
        return sliced;
    }

    const bool isMirrored = glm::determinant(part.placement) < 0;
    for (auto first = whole.indices.begin(); first != whole.indices.end(); first += 3) {
        Outline outline(first, first + 3);
        const auto slicesTo = [&](std::size_t corner) {
            return (sliced.vertices[outline[corner]].position.x - start) / width;
        };
        const auto [least, most] = std::minmax({slicesTo(0), slicesTo(1), slicesTo(2)});

        for (auto cut = static_cast<int>(least + 1.001f); static_cast<float>(cut) < most - 0.001f; ++cut) {
            addFan(cutOff(outline, start + static_cast<float>(cut) * width, sliced.vertices), isMirrored,
                   sliced);
        }
        addFan(outline, isMirrored, sliced);
    }
    return sliced;
}

} // namespace diorama

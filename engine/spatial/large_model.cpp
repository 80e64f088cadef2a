#include "engine/spatial/large_model.h"

namespace diorama {

Model flattened(const LargeModel& large, const BoxTest& test) {
    Model model;
    large.forEachPart(test, std::nullopt, [&](const Part& part, std::span<const glm::mat4x3> places) {
        for (const glm::mat4x3& place : places) {
            addPlacedPart(model, part, place);
        }
    });
    return model;
}

void forEachTriangleOf(const Model& model, const glm::mat4& matrix, const BoxTest& test,
                       const TriangleVisitor& visit) {
    for (const Part& part : model.parts) {
        const Geometry& geometry = *part.geometry;
        const glm::mat4 place = matrix * part.placement;
        if (geometry.topology != Topology::Triangles || !test(part.bounds.transformed(place))) {
            continue;
        }

        const bool mirrors = glm::determinant(place) < 0;
        const auto corner = [&](std::size_t index) {
            return geometry.vertices[geometry.indices[index]].position;
        };
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            if (const Triangle triangle =
                    movedBy({corner(first), corner(first + 1), corner(first + 2)}, place, mirrors);
                test(boundsOf(triangle))) {
                visit(triangle);
            }
        }
    }
}

void addPlacedPart(Model& model, const Part& part, const glm::mat4& matrix) {
    model.parts.push_back({part.geometry, part.material, matrix * part.placement, part.bounds});
    model.bounds.add(part.bounds.transformed(matrix * part.placement));
}

} // namespace diorama

#include "engine/physics/shape_guides.h"

#include "assets/model_pose.h"
#include "engine/physics/ancestors.h"
#include "engine/physics/body_builder.h"
#include "engine/spatial/guides.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

/// Of a mesh with more, only some triangles are drawn. Of a group with more, only the box of each mesh is.
constexpr std::size_t kMostGuideTriangles = 3000;

/// A sphere is a capsule with no straight part.
void addCapsuleGuides(const PlacedShape& placed, const Color& color, std::vector<Guide>& out) {
    const glm::mat3 radii = glm::mat3(placed.pose) * placed.half.x;
    const glm::vec3 centre = placed.pose[3];
    const glm::vec3 straight = glm::vec3(placed.pose[1]) * (placed.half.y - placed.half.x);

    for (const float end : {-1.0f, 1.0f}) {
        addArcGuides(centre + straight * end, radii[0], radii[2], 1, color, out);
        for (const glm::vec3& side : {radii[0], radii[2]}) {
            addArcGuides(centre + straight * end, side, radii[1] * end, 0.5f, color, out);
            out.push_back({centre + side * end - straight, centre + side * end + straight, color});
        }
    }
}

std::size_t triangleCountOf(const Model& model) {
    std::size_t corners = 0;
    for (const Part& part : model.parts) {
        corners += part.geometry->indices.size();
    }
    return corners / 3;
}

void addMeshGuides(const Model& model, const glm::mat4& matrix, const Color& color, std::vector<Guide>& out) {
    const std::size_t stride = 3 * (1 + triangleCountOf(model) / kMostGuideTriangles);

    forEachPart(model, nullptr,
                [&](const Geometry& geometry, std::span<const Vertex> vertices, const glm::mat4& placement) {
                    if (geometry.topology != Topology::Triangles) {
                        return;
                    }

                    const glm::mat4 whole = matrix * placement;
                    const auto corner = [&](std::size_t i) {
                        return glm::vec3(whole * glm::vec4(vertices[geometry.indices[i]].position, 1));
                    };
                    for (std::size_t i = 0; i < geometry.indices.size(); i += stride) {
                        for (std::size_t side = 0; side < 3; ++side) {
                            out.push_back({corner(i + side), corner(i + (side + 1) % 3), color});
                        }
                    }
                });
}

bool isPartOfDrivenBody(const World& world, Entity entity) {
    const auto isDriver = [&](Entity above) { return Body::isMovedByPhysics(kindOf(world, above)); };
    return static_cast<bool>(NearestAncestor(world, isDriver).of(entity));
}

void addShapeGuides(const Shape& shape, const glm::mat4& matrix, const Color& color, ShapeCache& cache,
                    std::vector<Guide>& out) {
    const PlacedShape placed(shape, matrix);

    if (shape.type == ShapeType::Box) {
        addBoxGuides(
            placed.pose[3],
            {placed.pose[0] * placed.half.x, placed.pose[1] * placed.half.y, placed.pose[2] * placed.half.z},
            color, out);
    } else if (shape.type == ShapeType::Mesh) {
        addMeshGuides(*shape.model, matrix, color, out);
    } else if (shape.type == ShapeType::Hull) {
        const ShapeCache::Hull& hull = cache.hullOf(shape.model);
        for (const auto& [from, to] : hull.edges) {
            out.push_back(
                {matrix * glm::vec4(hull.corners[from], 1), matrix * glm::vec4(hull.corners[to], 1), color});
        }
    } else {
        addCapsuleGuides(placed, color, out);
    }
}

} // namespace

void addColliderGuides(const World& world, Entity entity, const Color& color, ShapeCache& cache,
                       std::vector<Guide>& out) {
    const auto add = [&](Shape shape, Entity holder) {
        if (shape.type == ShapeType::Mesh && isPartOfDrivenBody(world, holder)) {
            shape.type = ShapeType::Hull;
        }
        addShapeGuides(shape, worldMatrixOf(world, holder), color, cache, out);
    };

    const Shape& own = *world.get<Shape>(entity);
    const GroupFit fit = own.fitsGroup ? fitGroup(world, entity, cache) : GroupFit{own};
    if (fit.shape) {
        add(*fit.shape, entity);
    }
    std::size_t triangles = 0;
    for (const Entity member : fit.members) {
        triangles += triangleCountOf(*memberShapeOf(world, member).model);
    }
    for (const Entity member : fit.members) {
        const Shape shape = memberShapeOf(world, member);
        add(triangles > kMostGuideTriangles ? Shape{ShapeType::Box, shape.size, shape.model->bounds.centre()}
                                            : shape,
            member);
    }
}

} // namespace diorama

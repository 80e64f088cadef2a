#include "engine/physics/shape_cache.h"

#include "assets/model_pose.h"
#include "engine/physics/geometry/collision_shape.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

/// A matrix that flattens a model is given a little depth, so that it can be inverted.
btTransform placeOf(const glm::mat4& matrix) {
    constexpr float kLeastScale = 1e-4f;
    if (std::abs(glm::determinant(glm::dmat4(matrix))) > 1e-15) {
        return toBullet(glm::dmat4(matrix));
    }

    const PlacedShape placed(Shape(), matrix);
    const auto isFlat = glm::lessThan(glm::abs(placed.scale), glm::vec3(kLeastScale));
    return toBullet(
        glm::dmat4(glm::scale(placed.pose, glm::mix(placed.scale, glm::vec3(kLeastScale), isFlat))));
}

ShapeCache::Hull hullAround(const Model& model) {
    std::vector<glm::vec3> points;
    forEachPart(model, nullptr,
                [&](const Geometry&, std::span<const Vertex> vertices, const glm::mat4& placement) {
                    for (const Vertex& vertex : vertices) {
                        points.emplace_back(placement * glm::vec4(vertex.position, 1));
                    }
                });

    ShapeCache::Hull hull{.polytope = std::make_shared<Polytope>(Polytope::around(points))};
    for (const btVector3& corner : hull.polytope->corners) {
        hull.corners.push_back(fromBullet(corner));
    }
    for (const Polytope::Face& face : hull.polytope->faces) {
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
            if (const int next = face.corners[(i + 1) % face.corners.size()]; face.corners[i] < next) {
                hull.edges.emplace_back(face.corners[i], next);
            }
        }
    }
    return hull;
}

} // namespace

CollisionShape ShapeCache::make(const Shape& shape, const glm::mat4& matrix) {
    if (shape.type == ShapeType::Hull) {
        const std::shared_ptr<const Polytope>& hull = hullOf(shape.model).polytope;
        return CollisionShape({hull.get(), placeOf(matrix)}, hull);
    }

    if (shape.large) {
        return {shape.large, placeOf(matrix)};
    }

    if (shape.type == ShapeType::Mesh) {
        std::shared_ptr<const TriangleMesh>& triangles = entryOf(shape.model).triangles;
        if (!triangles) {
            triangles = trianglesOf(*shape.model);
        }
        return {triangles, placeOf(matrix)};
    }

    const PlacedShape placed(shape, matrix);
    const btTransform pose = rigidTransform(placed.pose);
    const auto stretched = [&](const btVector3& scale) {
        return btTransform(pose.getBasis().scaled(scale), pose.getOrigin());
    };
    const btVector3 half = toBullet(placed.half);

    if (shape.type == ShapeType::Box) {
        return CollisionShape({&Polytope::cube(), stretched(half)});
    }
    if (half.y() > half.x()) {
        return CollisionShape({&Polytope::segment(), stretched({1, half.y() - half.x(), 1}), half.x()});
    }
    return CollisionShape(Convex::sphere(pose.getOrigin(), half.x()));
}

const ShapeCache::Hull& ShapeCache::hullOf(const std::shared_ptr<const Model>& model) {
    std::optional<Hull>& hull = entryOf(model).hull;
    if (!hull) {
        hull = hullAround(*model);
    }
    return *hull;
}

ShapeCache::Entry& ShapeCache::entryOf(const std::shared_ptr<const Model>& model) {
    if (const auto found = entries_.find(model.get());
        found != entries_.end() && !found->second.model.expired()) {
        return found->second;
    }

    if (entries_.size() >= 2 * entriesAfterSweep_) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.model.expired(); });
        entriesAfterSweep_ = entries_.size();
    }
    return entries_[model.get()] = {model};
}

} // namespace diorama

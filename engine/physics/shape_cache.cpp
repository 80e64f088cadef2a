#include "engine/physics/shape_cache.h"

#include "assets/posture.h"
#include "engine/physics/bullet.h"

#include <LinearMath/btConvexHullComputer.h>

namespace diorama {
namespace {

/// A hull with more corners is slow to collide, so it keeps those that stand out furthest in so many
/// directions.
constexpr int kMostHullCorners = 128;

/// Bullet rounds shapes by a margin. Its own, 4 cm, would make a hull hover.
constexpr float kShapeMargin = 0.004f;

std::vector<glm::vec3> outermostOf(const std::vector<glm::vec3>& points) {
    std::vector<glm::vec3> kept;
    const auto keepAlong = [&](const glm::vec3& way) {
        kept.push_back(
            std::ranges::max(points, {}, [&](const glm::vec3& point) { return glm::dot(point, way); }));
    };

    for (int i = 0; i < kMostHullCorners - 6; ++i) {
        const float height = 1 - (2 * static_cast<float>(i) + 1) / (kMostHullCorners - 6);
        const float around = static_cast<float>(i) * glm::two_pi<float>() * glm::golden_ratio<float>();
        keepAlong({glm::vec2(std::cos(around), std::sin(around)) * std::sqrt(1 - height * height), height});
    }
    for (int axis = 0; axis < 3; ++axis) {
        keepAlong(glm::mat3(1)[axis]);
        keepAlong(-glm::mat3(1)[axis]);
    }
    return kept;
}

ShapeCache::Hull hullAround(const std::vector<glm::vec3>& points) {
    btConvexHullComputer computer;
    computer.compute(&points.front().x, sizeof(glm::vec3), static_cast<int>(points.size()), 0, 0);

    ShapeCache::Hull hull;
    for (int i = 0; i < computer.vertices.size(); ++i) {
        hull.corners.push_back(fromBullet(computer.vertices[i]));
    }
    for (int i = 0; i < computer.edges.size(); ++i) {
        if (const auto& edge = computer.edges[i]; edge.getSourceVertex() < edge.getTargetVertex()) {
            hull.edges.emplace_back(edge.getSourceVertex(), edge.getTargetVertex());
        }
    }
    return hull;
}

} // namespace

struct ShapeCache::Triangles {
    explicit Triangles(const Model& model) {
        forEachPart(
            model, nullptr,
            [&](const Geometry& geometry, std::span<const Vertex> vertices, const glm::mat4& placement) {
                const auto corner = [&](std::size_t i) {
                    return toBullet(
                        glm::vec3(placement * glm::vec4(vertices[geometry.indices[i]].position, 1)));
                };
                for (std::size_t i = 0;
                     geometry.topology == Topology::Triangles && i < geometry.indices.size(); i += 3) {
                    mesh.addTriangle(corner(i), corner(i + 1), corner(i + 2));
                }
            });

        // The compact kind of tree has room for only two million triangles.
        tree.emplace(&mesh, mesh.getNumTriangles() < 2'000'000);
    }

    btTriangleMesh mesh;
    std::optional<btBvhTriangleMeshShape> tree;
};

ShapeCache::ShapeCache() = default;
ShapeCache::~ShapeCache() = default;

std::shared_ptr<btCollisionShape> ShapeCache::make(const Shape& shape, const PlacedShape& placed) {
    const glm::vec3 half = placed.half;
    const glm::vec3 scale =
        glm::mix(placed.scale, glm::vec3(1e-4f), glm::lessThan(glm::abs(placed.scale), glm::vec3(1e-4f)));

    switch (shape.type) {
    case ShapeType::Sphere:
        return std::make_shared<btSphereShape>(half.x);
    case ShapeType::Capsule:
        return std::make_shared<btCapsuleShape>(half.x, 2 * (half.y - half.x));
    case ShapeType::Hull: {
        const auto hull = std::make_shared<btConvexHullShape>();
        for (const glm::vec3& corner : hullOf(shape.model).corners) {
            hull->addPoint(toBullet((corner - shape.center) * scale), false);
        }
        hull->setMargin(kShapeMargin);
        hull->recalcLocalAabb();
        return hull;
    }
    case ShapeType::Mesh: {
        std::shared_ptr<Triangles>& triangles = entryOf(shape.model).triangles;
        triangles = triangles ? triangles : std::make_shared<Triangles>(*shape.model);
        return {new btScaledBvhTriangleMeshShape(&*triangles->tree, toBullet(scale)),
                [triangles](btCollisionShape* made) { delete made; }};
    }
    case ShapeType::Box:
        break;
    }

    const auto box = std::make_shared<btBoxShape>(toBullet(half));
    box->setMargin(std::min({half.x, half.y, half.z, kShapeMargin * 10}) / 2);
    return box;
}

const ShapeCache::Hull& ShapeCache::hullOf(const std::shared_ptr<const Model>& model) {
    std::optional<Hull>& hull = entryOf(model).hull;
    if (!hull) {
        std::vector<glm::vec3> points;
        forEachPart(*model, nullptr,
                    [&](const Geometry&, std::span<const Vertex> vertices, const glm::mat4& placement) {
                        for (const Vertex& vertex : vertices) {
                            points.emplace_back(placement * glm::vec4(vertex.position, 1));
                        }
                    });

        hull = hullAround(points);
        if (std::ssize(hull->corners) > kMostHullCorners) {
            hull = hullAround(outermostOf(hull->corners));
        }
    }
    return *hull;
}

ShapeCache::Entry& ShapeCache::entryOf(const std::shared_ptr<const Model>& model) {
    if (const auto found = entries_.find(model.get());
        found != entries_.end() && !found->second.model.expired()) {
        return found->second;
    }

    std::erase_if(entries_, [](const auto& entry) { return entry.second.model.expired(); });
    return entries_[model.get()] = {model};
}

} // namespace diorama

#include "engine/physics/geometry/collision_shape.h"

#include "assets/model_pose.h"
#include "engine/spatial/large_model.h"
#include "engine/spatial/shapes.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

namespace diorama {

class TriangleMesh {
public:
    explicit TriangleMesh(const Model& model) {
        forEachPart(
            model, nullptr,
            [&](const Geometry& geometry, std::span<const Vertex> vertices, const glm::mat4& placement) {
                if (geometry.topology != Topology::Triangles) {
                    return;
                }

                const auto corner = [&](std::size_t i) {
                    return toBullet(
                        glm::vec3(placement * glm::vec4(vertices[geometry.indices[i]].position, 1)));
                };
                for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
                    triangles_.addTriangle(corner(i), corner(i + 1), corner(i + 2));
                }
            });

        // The compact kind of tree has room for only two million triangles.
        tree_ =
            std::make_unique<btBvhTriangleMeshShape>(&triangles_, triangles_.getNumTriangles() < 2'000'000);
    }

    /// Bullet's searches change nothing, though some are not const.
    btBvhTriangleMeshShape& tree() const { return *tree_; }

    Volume bounds() const { return Volume::FromMM(tree_->getLocalAabbMin(), tree_->getLocalAabbMax()); }

private:
    btTriangleMesh triangles_;
    std::unique_ptr<btBvhTriangleMeshShape> tree_;
};

namespace {

class PieceFinder final : public btTriangleCallback {
public:
    PieceFinder(const btTransform& place, const CollisionShape::PieceVisitor& visit)
        : place_(place), visit_(visit) {}

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        const Convex triangle =
            Convex::triangle(place_ * corners[0], place_ * corners[1], place_ * corners[2]);
        if (const bool hasArea = triangle.place.getBasis().getColumn(2).length2() > 1e-20; hasArea) {
            visit_(triangle);
        }
    }

private:
    const btTransform& place_;
    const CollisionShape::PieceVisitor& visit_;
};

Volume transformed(const Volume& box, const btTransform& place) {
    return Volume::FromCE(place * box.Center(), place.getBasis().absolute() * box.Extents());
}

/// With room for what is lost in single precision.
Aabb boxOf(const Volume& volume) {
    return Aabb{fromBullet(volume.Mins()), fromBullet(volume.Maxs())}.grown(glm::vec3(0.002f));
}

void findPieces(const LargeModel& large, const BoxTest& test, PieceFinder& finder) {
    large.forEachTriangle(test, [&](const Triangle& triangle) {
        std::array corners{toBullet(triangle[0]), toBullet(triangle[1]), toBullet(triangle[2])};
        finder.processTriangle(corners.data(), 0, 0);
    });
}

btTransform affineInverse(const btTransform& place) {
    const btMatrix3x3 basis = place.getBasis().inverse();
    return btTransform(basis, basis * -place.getOrigin());
}

} // namespace

std::shared_ptr<const TriangleMesh> trianglesOf(const Model& model) {
    return std::make_shared<TriangleMesh>(model);
}

CollisionShape::CollisionShape(const Convex& shape, std::shared_ptr<const Polytope> hull)
    : convex_(shape), hull_(std::move(hull)) {}

CollisionShape::CollisionShape(std::shared_ptr<const TriangleMesh> mesh, const btTransform& place)
    : convex_{nullptr, place}, mesh_(std::move(mesh)) {}

CollisionShape::CollisionShape(std::shared_ptr<const LargeModel> large, const btTransform& place)
    : convex_{nullptr, place}, large_(std::move(large)) {}

Volume CollisionShape::boundsAt(const btTransform& pose) const {
    if (large_) {
        return transformed(Volume::FromMM(toBullet(large_->bounds().min), toBullet(large_->bounds().max)),
                           pose * convex_.place);
    }
    return mesh_ ? transformed(mesh_->bounds(), pose * convex_.place) : convex_.movedBy(pose).bounds();
}

double CollisionShape::lever() const {
    if (convex() != nullptr) {
        return convex_.lever();
    }
    const Volume box = boundsAt(btTransform::getIdentity());
    return (box.Center().absolute() + box.Extents()).length();
}

void CollisionShape::forEachPiece(const btTransform& pose, const Volume& box,
                                  const PieceVisitor& visit) const {
    if (convex() != nullptr) {
        visit(convex_);
        return;
    }

    PieceFinder finder(convex_.place, visit);
    const Volume local = transformed(box, affineInverse(pose * convex_.place));
    if (large_) {
        const Aabb wanted = boxOf(local);
        findPieces(
            *large_, [&](const Aabb& each) { return wanted.meets(each); }, finder);
    } else if (Intersect(local, mesh_->bounds())) {
        mesh_->tree().processAllTriangles(&finder, local.Mins(), local.Maxs());
    }
}

void CollisionShape::forEachPiece(const btTransform& pose, const Cast& cast,
                                  const PieceVisitor& visit) const {
    if (convex() != nullptr) {
        visit(convex_);
        return;
    }

    PieceFinder finder(convex_.place, visit);
    const btTransform inverse = affineInverse(pose * convex_.place);
    const Volume start = transformed(expanded(cast.shape.bounds(), cast.skin), inverse);
    if (large_) {
        const Ray path{fromBullet(start.Center()), fromBullet(inverse.getBasis() * cast.way)};
        const glm::vec3 half = boxOf(start).size() / 2.0f;
        findPieces(
            *large_, [&](const Aabb& each) { return path.distanceTo(each.grown(half)).value_or(2) <= 1; },
            finder);
        return;
    }
    mesh_->tree().performConvexcast(&finder, start.Center(), start.Center() + inverse.getBasis() * cast.way,
                                    -start.Extents(), start.Extents());
}

} // namespace diorama

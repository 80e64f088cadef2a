#pragma once

#include "engine/physics/geometry/sweep.h"

#include <functional>
#include <memory>

namespace diorama {

class LargeModel;
struct Model;
class TriangleMesh;

std::shared_ptr<const TriangleMesh> trianglesOf(const Model& model);

/// One convex shape, or a mesh of triangles. Its pieces are given in its own space.
class CollisionShape {
public:
    using PieceVisitor = std::function<void(const Convex&)>;

    CollisionShape() = default;

    /// It keeps `hull` alive for the shape.
    explicit CollisionShape(const Convex& shape, std::shared_ptr<const Polytope> hull = {});
    CollisionShape(std::shared_ptr<const TriangleMesh> mesh, const btTransform& place);
    CollisionShape(std::shared_ptr<const LargeModel> large, const btTransform& place);

    /// Null for a mesh.
    const Convex* convex() const { return mesh_ || large_ ? nullptr : &convex_; }

    void moveBy(const btTransform& pose) { convex_.place = pose * convex_.place; }

    Volume boundsAt(const btTransform& pose) const;

    /// How far a point of it can move when it turns by a radian about the origin.
    double lever() const;

    /// Those that may lie in a box, when the shape has that pose.
    void forEachPiece(const btTransform& pose, const Volume& box, const PieceVisitor& visit) const;
    void forEachPiece(const btTransform& pose, const Cast& cast, const PieceVisitor& visit) const;

private:
    /// For a mesh, only its `place`.
    Convex convex_;
    std::shared_ptr<const Polytope> hull_;
    std::shared_ptr<const TriangleMesh> mesh_;
    std::shared_ptr<const LargeModel> large_;
};

} // namespace diorama

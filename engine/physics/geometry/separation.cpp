#include "engine/physics/geometry/separation.h"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <algorithm>
#include <optional>

namespace diorama {
namespace {

/// The direction between two points that are closer than this is mostly rounding.
constexpr double kLeastDistance = 1e-7;

/// Lets Bullet's GJK and EPA see a shape's polytope.
class SupportMap final : public btConvexInternalShape {
public:
    explicit SupportMap(const Convex& shape) : shape_(shape) { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE; }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
        return shape_.support(direction);
    }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* out,
                                                           int count) const override {
        std::transform(directions, directions + count, out,
                       [&](const btVector3& each) { return shape_.support(each); });
    }

    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "convex"; }

private:
    const Convex& shape_;
};

/// The normal and the point between the polytopes, unless they touch.
std::optional<Separation> nearestPoints(const Convex& first, const Convex& second) {
    const SupportMap a(first);
    const SupportMap b(second);
    const btTransform& identity = btTransform::getIdentity();
    btGjkEpaSolver2::sResults found;
    if (!btGjkEpaSolver2::Distance(&a, identity, &b, identity, first.centroid() - second.centroid(), found) ||
        found.distance < kLeastDistance) {
        return std::nullopt;
    }
    return Separation{found.normal, 0, found.witnesses[1]};
}

Separation deepestPoints(const Convex& first, const Convex& second) {
    const SupportMap a(first);
    const SupportMap b(second);
    const btTransform& identity = btTransform::getIdentity();
    btVector3 guess = first.centroid() - second.centroid();
    guess.safeNormalize();

    btGjkEpaSolver2::sResults found;
    if (btGjkEpaSolver2::Penetration(&a, identity, &b, identity, guess, found, false) &&
        found.normal.length2() > 0.5) {
        return {found.normal.normalized(), 0, found.witnesses[1]};
    }
    return {guess, 0, first.support(-guess)};
}

/// Smaller by up to a centimetre, with its faces and edges parallel to what they were.
Convex shrunk(const Convex& shape) {
    const double size = (shape.place.getBasis().absolute() * shape.polytope->half).length();
    const double factor = 1 - 0.01 / std::max(size, 0.04);
    const btTransform scaling(btMatrix3x3::getIdentity() * factor, shape.polytope->centroid * (1 - factor));
    return shape.polytope->volume > 0 ? Convex{shape.polytope, shape.place * scaling, shape.radius} : shape;
}

/// The usual case needs no search: the first shape's nearest point lies over a triangle or a side of a box.
std::optional<Separation> overFace(const Convex& first, const Convex& second) {
    // Any deeper, and another way out may be shorter.
    constexpr double kDeepest = 0.001;
    if (!second.isTriangle() && second.polytope != &Polytope::cube()) {
        return std::nullopt;
    }

    const btMatrix3x3 toLocal = second.place.getBasis().inverse();
    const btVector3 centre = toLocal * (first.centroid() - second.place.getOrigin());
    const int axis = second.isTriangle() ? 2 : centre.closestAxis();
    const btVector3 normal = toLocal[axis].normalized() * (centre[axis] < 0 ? -1 : 1);

    const btVector3 nearest = first.support(-normal);
    const double height = nearest.dot(normal) - second.reach(normal);
    btVector3 local = toLocal * (nearest - second.place.getOrigin());
    local[axis] = 0;

    const bool isOver = second.isTriangle()
                            ? std::min(local.x(), local.y()) >= 0 && local.x() + local.y() <= 1
                            : std::abs(local[local.closestAxis()]) <= 1;
    if (!isOver || height < -kDeepest) {
        return std::nullopt;
    }
    return Separation{normal, height - first.radius, nearest - normal * height,
                      Separation::Feature::FaceOfSecond};
}

} // namespace

Separation separationOf(const Convex& first, const Convex& second) {
    if (const std::optional<Separation> simple = overFace(first, second)) {
        return *simple;
    }

    // What rests overlaps a little, and shrinking it spares the much slower search for the deepest points.
    std::optional<Separation> nearest = nearestPoints(first, second);
    if (!nearest) {
        nearest = nearestPoints(shrunk(first), shrunk(second));
    }

    Separation found = nearest ? *nearest : deepestPoints(first, second);
    found.distance = gapAlong(found.normal, first, second);
    found.point += found.normal * second.radius;

    // A face that does nearly as well is preferred, since its normal does not waver.
    const double allowance = first.radius + second.radius > 0 ? 1e-7 : 1e-4;
    const btVector3 rough = found.normal;
    const auto consider = [&](const btVector3& normal, Separation::Feature feature) {
        if (normal.isZero()) {
            return;
        }
        if (const double gap = gapAlong(normal, first, second); gap >= found.distance - allowance) {
            found = {normal, gap, found.point, feature};
        }
    };
    consider(-first.faceNormal(-rough), Separation::Feature::FaceOfFirst);
    consider(second.faceNormal(rough), Separation::Feature::FaceOfSecond);
    return found;
}

bool mayBeWithin(double reach, const Convex& shape, const Convex& piece) {
    return !piece.isTriangle() ||
           std::ranges::none_of(piece.trianglePlanes(), [&](const BoundingPlane& plane) {
               return -shape.reach(-plane.normal) - plane.height > reach;
           });
}

} // namespace diorama

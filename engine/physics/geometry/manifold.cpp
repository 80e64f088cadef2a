#include "engine/physics/geometry/manifold.h"

#include <algorithm>

namespace diorama {
namespace {

/// Keeps what lies on the inner side of a plane.
void clipByPlane(const std::vector<btVector3>& points, const btVector3& origin, const btVector3& inwards,
                 std::vector<btVector3>& out) {
    out.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const btVector3& from = points[i];
        const btVector3& to = points[(i + 1) % points.size()];
        const double before = (from - origin).dot(inwards) + 1e-9;
        const double after = (to - origin).dot(inwards) + 1e-9;

        if (before >= 0) {
            out.push_back(from);
        }
        if ((before < 0) != (after < 0)) {
            out.push_back(from.lerp(to, before / (before - after)));
        }
    }
}

/// Keeps what lies over a face, seen along the normal.
void clipByFace(std::vector<btVector3>& points, const ConvexFace& face, const btVector3& normal) {
    btVector3 middle = zeroVector();
    for (const btVector3& corner : face.points) {
        middle += corner / static_cast<double>(face.points.size());
    }

    std::vector<btVector3> kept;
    kept.reserve(points.size() + face.points.size());
    for (std::size_t i = 0; i < face.points.size(); ++i) {
        const btVector3& corner = face.points[i];
        const btVector3 across = normal.cross(face.points[(i + 1) % face.points.size()] - corner);
        clipByPlane(points, corner, across.dot(middle - corner) < 0 ? -across : across, kept);
        std::swap(points, kept);
    }
}

} // namespace

void clipFaces(const Convex& first, const Convex& second, const btVector3& normal, double reach,
               std::vector<ContactPoint>& out) {
    ConvexFace reference = second.face(normal);
    ConvexFace incident = first.face(-normal);
    const bool isSwapped = -incident.normal.dot(normal) > reference.normal.dot(normal) + 1e-6;
    if (isSwapped) {
        std::swap(reference, incident);
    }

    const double alignment = reference.normal.dot(isSwapped ? -normal : normal);
    if (alignment < 0.7) {
        return;
    }

    clipByFace(incident.points, reference, normal);
    for (const btVector3& point : incident.points) {
        const double apart = (point - reference.points.front()).dot(reference.normal) / alignment;
        if (const double distance = apart - first.radius - second.radius; distance <= reach) {
            out.push_back({point + normal * (second.radius - (isSwapped ? 0 : apart)), distance});
        }
    }
}

void reduceManifold(std::vector<ContactPoint>& points, const btVector3& normal) {
    std::size_t kept = 0;
    const auto keepBest = [&](double least, const auto& score) {
        const auto rest = points.begin() + static_cast<std::ptrdiff_t>(kept);
        const auto best = std::ranges::max_element(rest, points.end(), {}, score);
        if (best != points.end() && score(*best) > least) {
            std::iter_swap(rest, best);
            ++kept;
        }
    };

    // Of points that are about as deep, an outer one spans more.
    btVector3 middle = zeroVector();
    for (const ContactPoint& point : points) {
        middle += point.position / static_cast<double>(points.size());
    }
    keepBest(-BT_LARGE_FLOAT, [&](const ContactPoint& point) {
        return 0.002 * point.position.distance(middle) - point.distance;
    });
    keepBest(1e-4, [&](const ContactPoint& point) { return point.position.distance(points[0].position); });

    if (kept == 2) {
        const btVector3 across = normal.cross(points[1].position - points[0].position);
        for (const double side : {1, -1}) {
            keepBest(1e-8, [&](const ContactPoint& point) {
                return side * across.dot(point.position - points[0].position);
            });
        }
    }
    points.resize(kept);
}

} // namespace diorama

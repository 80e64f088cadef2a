#include "engine/physics/geometry/polytope.h"

#include <LinearMath/btConvexHullComputer.h>
#include <algorithm>
#include <numbers>

namespace diorama {
namespace {

/// A hull with more corners is slow to collide, so it keeps those that stand out furthest in so many
/// directions.
constexpr int kMostHullCorners = 128;

/// Corners this close to a face, as a part of the hull's size, belong to it. Rounding would otherwise break
/// a barrel's lid into slivers, on which it rocks.
constexpr double kFlatness = 1e-4;

std::vector<btVector3> outermostOf(const Polytope& detailed) {
    std::vector<btVector3> kept;
    const auto keepAlong = [&](const btVector3& direction) {
        kept.push_back(detailed.corners[detailed.furthestAlong(direction)]);
    };

    for (int i = 0; i < kMostHullCorners - 6; ++i) {
        const double height = 1 - (2.0 * i + 1) / (kMostHullCorners - 6);
        const double angle = i * SIMD_2_PI * std::numbers::phi;
        const double radius = std::sqrt(1 - height * height);
        keepAlong({std::cos(angle) * radius, std::sin(angle) * radius, height});
    }
    for (int axis = 0; axis < 3; ++axis) {
        keepAlong(btMatrix3x3::getIdentity()[axis]);
        keepAlong(-btMatrix3x3::getIdentity()[axis]);
    }
    return kept;
}

/// Its faces are as Bullet finds them.
Polytope roughHull(const std::vector<btVector3>& points) {
    btConvexHullComputer computer;
    computer.compute(points.front().m_floats, sizeof(btVector3), static_cast<int>(points.size()), 0, 0);

    Polytope hull;
    for (int i = 0; i < computer.vertices.size(); ++i) {
        hull.corners.push_back(points[computer.original_vertex_index[i]]);
    }

    for (int i = 0; i < computer.faces.size(); ++i) {
        Polytope::Face face{zeroVector(), {}};
        const btConvexHullComputer::Edge* const first = &computer.edges[computer.faces[i]];
        const btVector3 origin = hull.corners[first->getSourceVertex()];
        const btConvexHullComputer::Edge* edge = first;
        do {
            face.corners.push_back(edge->getSourceVertex());
            face.normal += (hull.corners[edge->getSourceVertex()] - origin)
                               .cross(hull.corners[edge->getTargetVertex()] - origin);
            edge = edge->getNextEdgeOfFace();
        } while (edge != first);
        hull.faces.push_back(std::move(face));
    }
    return hull;
}

/// Adds up the tetrahedra between one corner and each face.
void measure(Polytope& hull) {
    const btVector3 apex = hull.corners.front();
    btVector3 moment = zeroVector();
    for (const Polytope::Face& face : hull.faces) {
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const btVector3 a = hull.corners[face.corners[0]] - apex;
            const btVector3 b = hull.corners[face.corners[i - 1]] - apex;
            const btVector3 c = hull.corners[face.corners[i]] - apex;
            const double volume = std::abs(a.triple(b, c)) / 6;

            hull.volume += volume;
            moment += (a + b + c) * volume / 4;
            hull.covariance +=
                (outerProduct(a) + outerProduct(b) + outerProduct(c) + outerProduct(a + b + c)) *
                (volume / 20);
        }
    }

    if (hull.volume > 0) {
        hull.centroid = apex + moment / hull.volume;
        hull.covariance = hull.covariance * (1 / hull.volume) - outerProduct(moment / hull.volume);
    }

    const Volume box = Volume::FromPoints(hull.corners.data(), static_cast<int>(hull.corners.size()));
    hull.middle = box.Center();
    hull.half = box.Extents();
}

Polytope::Face wholeFace(const Polytope& hull, const btVector3& normal) {
    const double height =
        hull.corners[hull.furthestAlong(normal)].dot(normal) - kFlatness * hull.half.length();
    Polytope::Face face{normal, {}};
    btVector3 sum = zeroVector();
    for (int i = 0; i < std::ssize(hull.corners); ++i) {
        if (hull.corners[i].dot(normal) >= height) {
            face.corners.push_back(i);
            sum += hull.corners[i];
        }
    }

    btVector3 right;
    btVector3 up;
    btPlaneSpace1(normal, right, up);
    const btVector3 middle = sum / static_cast<double>(face.corners.size());
    std::ranges::sort(face.corners, {}, [&](int corner) {
        return std::atan2((hull.corners[corner] - middle).dot(up),
                          (hull.corners[corner] - middle).dot(right));
    });
    return face;
}

void mergeFaces(Polytope& hull) {
    std::vector<Polytope::Face> pieces = std::exchange(hull.faces, {});
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const auto& piece) { return piece.normal.length2(); });
    hull.facesAt.resize(hull.corners.size());

    for (const Polytope::Face& piece : pieces) {
        const auto covers = [&](int face) {
            return std::ranges::all_of(piece.corners, [&](int corner) {
                return std::ranges::count(hull.facesAt[corner], face) > 0;
            });
        };
        if (piece.normal.isZero() || std::ranges::any_of(hull.facesAt[piece.corners.front()], covers)) {
            continue;
        }

        if (Polytope::Face face = wholeFace(hull, piece.normal.normalized()); face.corners.size() >= 3) {
            for (const int corner : face.corners) {
                hull.facesAt[corner].push_back(static_cast<int>(hull.faces.size()));
            }
            hull.faces.push_back(std::move(face));
        }
    }
}

std::vector<btVector3> cubeCorners() {
    return {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
            {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
}

Polytope hullAround(const std::vector<btVector3>& points) {
    Polytope hull = roughHull(points);
    if (std::ssize(hull.corners) > kMostHullCorners) {
        hull = roughHull(outermostOf(hull));
    }
    measure(hull);
    mergeFaces(hull);
    return hull;
}

} // namespace

const Polytope& Polytope::point() {
    static const Polytope kPoint{.corners = {zeroVector()}, .facesAt = {{}}};
    return kPoint;
}

const Polytope& Polytope::segment() {
    static const Polytope kSegment{
        .corners = {{0, -1, 0}, {0, 1, 0}}, .facesAt = {{}, {}}, .half = {0, 1, 0}};
    return kSegment;
}

const Polytope& Polytope::triangle() {
    static const Polytope kTriangle{.corners = {zeroVector(), {1, 0, 0}, {0, 1, 0}},
                                    .faces = {{{0, 0, 1}, {0, 1, 2}}, {{0, 0, -1}, {2, 1, 0}}},
                                    .facesAt = {{0, 1}, {0, 1}, {0, 1}},
                                    .centroid = {1.0 / 3, 1.0 / 3, 0},
                                    .middle = {0.5, 0.5, 0},
                                    .half = {0.5, 0.5, 0}};
    return kTriangle;
}

const Polytope& Polytope::cube() {
    static const Polytope kCube = hullAround(cubeCorners());
    return kCube;
}

Polytope Polytope::around(std::span<const glm::vec3> points) {
    std::vector<btVector3> precise;
    for (const glm::vec3& point : points) {
        precise.push_back(toBullet(point));
    }

    Polytope hull = hullAround(precise);
    const double size = std::max(hull.half.length(), 1e-3);
    if (hull.volume > 1e-4 * size * size * size) {
        return hull;
    }

    precise.clear();
    for (const btVector3& corner : hull.corners) {
        for (const btVector3& offset : cubeCorners()) {
            precise.push_back(corner + offset * size * 1e-3);
        }
    }
    return hullAround(precise);
}

} // namespace diorama

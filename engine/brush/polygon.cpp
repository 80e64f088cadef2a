#include "engine/brush/polygon.h"

#include <algorithm>

namespace diorama {

Extents Polygon::extents() const {
    Extents box;
    for (const glm::dvec3& corner : corners) {
        box.add(corner);
    }
    return box;
}

Polygon Polygon::flipped() const {
    return {{corners.rbegin(), corners.rend()}, plane.flipped(), face};
}

Polygon Polygon::transformed(const glm::dmat4& matrix, const glm::dmat3& forNormals) const {
    Polygon moved{corners, {glm::normalize(forNormals * plane.normal)}, face};
    for (glm::dvec3& corner : moved.corners) {
        corner = matrix * glm::dvec4(corner, 1);
    }
    moved.plane.offset =
        glm::dot(moved.plane.normal, glm::dvec3(matrix * glm::dvec4(plane.normal * plane.offset, 1)));

    if (glm::determinant(forNormals) < 0) {
        std::ranges::reverse(moved.corners);
    }
    return moved;
}

Halves<Polygon> split(const Polygon& polygon, const Plane& plane) {
    const auto [lowest, highest] = std::ranges::minmax(
        polygon.corners, {}, [&](const glm::dvec3& corner) { return plane.distanceTo(corner); });
    const bool hasFront = plane.distanceTo(highest) > kFlush;
    const bool hasBack = plane.distanceTo(lowest) < -kFlush;
    if (!hasFront || !hasBack) {
        return {hasFront ? std::optional(polygon) : std::nullopt,
                hasBack ? std::optional(polygon) : std::nullopt};
    }

    // Once it is cut at all it is cut exactly, so that its neighbours meet the plane at the same points.
    constexpr double kRounding = 1e-9;
    Polygon front{{}, polygon.plane, polygon.face};
    Polygon back = front;
    for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
        const glm::dvec3& corner = polygon.corners[index];
        const glm::dvec3& next = polygon.corners[(index + 1) % polygon.corners.size()];
        const double here = plane.distanceTo(corner);
        const double there = plane.distanceTo(next);

        if (here >= -kRounding) {
            front.corners.push_back(corner);
        }
        if (here <= kRounding) {
            back.corners.push_back(corner);
        }
        if (std::min(here, there) < -kRounding && std::max(here, there) > kRounding) {
            front.corners.push_back(glm::mix(corner, next, here / (here - there)));
            back.corners.push_back(front.corners.back());
        }
    }
    return {std::move(front), std::move(back)};
}

} // namespace diorama

#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <optional>
#include <vector>

namespace diorama {

/// Faces that are closer than this, in metres, are flush, so that rounding leaves no skin between them.
inline constexpr double kFlush = 5e-4;

struct Plane {
    /// Of length 1.
    glm::dvec3 normal{0, 1, 0};
    double offset = 0;

    double distanceTo(const glm::dvec3& point) const { return glm::dot(normal, point) - offset; }
    Plane flipped() const { return {-normal, -offset}; }
};

/// As Aabb, with the precision that is needed far from the origin.
struct Extents {
    glm::dvec3 min{std::numeric_limits<double>::max()};
    glm::dvec3 max{std::numeric_limits<double>::lowest()};

    void add(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void add(const Extents& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// Whether they overlap, or have less than `gap` between them.
    bool reaches(const Extents& other, double gap = kFlush) const {
        return min.x < other.max.x + gap && other.min.x < max.x + gap && min.y < other.max.y + gap &&
               other.min.y < max.y + gap && min.z < other.max.z + gap && other.min.z < max.z + gap;
    }
};

/// Convex, and anticlockwise when it is seen from the front of its plane.
struct Polygon {
    std::vector<glm::dvec3> corners;
    Plane plane;

    /// Which face of its brush it belongs to.
    int face = 0;

    Extents extents() const;
    Polygon flipped() const;

    /// The matrix may mirror, but not flatten. `forNormals` is its inverse transpose.
    Polygon transformed(const glm::dmat4& matrix, const glm::dmat3& forNormals) const;
};

/// What lies on each side of a plane.
template <class Shape>
struct Halves {
    std::optional<Shape> front;
    std::optional<Shape> back;
};

/// A polygon that lies in the plane has neither half.
Halves<Polygon> split(const Polygon& polygon, const Plane& plane);

} // namespace diorama

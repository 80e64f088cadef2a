#pragma once

#include "assets/aabb.h"

#include <array>
#include <span>
#include <vector>

namespace diorama {

/// A curve as many short lines, measured along its length.
class Polyline {
public:
    /// Between two of a spline's points.
    static constexpr std::size_t kSteps = 24;

    Polyline() = default;
    explicit Polyline(std::vector<glm::vec3> points);

    /// A centripetal Catmull-Rom spline, which makes no loops however uneven its points are.
    static Polyline through(std::span<const glm::vec3> points, bool isClosed);

    Polyline transformed(const glm::mat4& matrix) const;

    std::span<const glm::vec3> points() const { return points_; }
    float length() const { return distances_.empty() ? 0 : distances_.back(); }
    const Aabb& bounds() const { return bounds_; }

    /// A closed one goes round and round, and an open one stops at its ends.
    glm::vec3 at(float metres) const;

    /// Of length 1.
    glm::vec3 directionAt(float metres) const;

    /// Those of its lines that come near a box, as seen from above.
    std::vector<std::array<glm::vec3, 2>> linesNear(const Aabb& box, float margin) const;

    bool operator==(const Polyline&) const = default;

private:
    std::vector<glm::vec3> points_;
    std::vector<float> distances_;
    Aabb bounds_;
};

/// The point of some lines that is nearest to a place as seen from above, and as the fourth number how near.
glm::vec4 nearestFromAbove(std::span<const std::array<glm::vec3, 2>> lines, const glm::vec2& place);

} // namespace diorama

#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace diorama {

/// An axis-aligned box. It starts empty.
struct Aabb {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    glm::vec3 centre() const { return (min + max) * 0.5f; }
    glm::vec3 size() const { return max - min; }
    float radius() const { return glm::length(size()) * 0.5f; }

    void add(const glm::vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void add(const Aabb& box) {
        min = glm::min(min, box.min);
        max = glm::max(max, box.max);
    }

    bool meets(const Aabb& other) const {
        return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
    }

    bool encloses(const Aabb& other) const {
        return glm::all(glm::lessThanEqual(min, other.min)) && glm::all(glm::lessThanEqual(other.max, max));
    }

    Aabb grown(const glm::vec3& margin) const { return empty() ? *this : Aabb{min - margin, max + margin}; }

    bool operator==(const Aabb&) const = default;

    /// The smallest box around this one after it is moved by `matrix`.
    Aabb transformed(const glm::mat4& matrix) const {
        if (empty()) {
            return {};
        }

        const glm::vec3 middle = matrix * glm::vec4(centre(), 1);
        const glm::mat3 spread(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2]));
        const glm::vec3 half = spread * (size() * 0.5f);
        return {middle - half, middle + half};
    }
};

} // namespace diorama

#include "engine/spline/polyline.h"

#include <algorithm>

namespace diorama {

Polyline::Polyline(std::vector<glm::vec3> points) : points_(std::move(points)) {
    double distance = 0;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        distance += index > 0 ? glm::distance(points_[index - 1], points_[index]) : 0;
        distances_.push_back(static_cast<float>(distance));
        bounds_.add(points_[index]);
    }
}

Polyline Polyline::through(std::span<const glm::vec3> points, bool isClosed) {
    const std::ptrdiff_t count = std::ssize(points);
    if (count < 2) {
        return Polyline({points.begin(), points.end()});
    }

    // An open one goes on straight beyond its ends.
    const auto point = [&](std::ptrdiff_t index) {
        if (isClosed || (index >= 0 && index < count)) {
            return points[(index + count) % count];
        }
        return index < 0 ? 2.0f * points[0] - points[1] : 2.0f * points.back() - points[count - 2];
    };
    const auto span = [&](std::ptrdiff_t from) {
        return std::max(std::sqrt(glm::distance(point(from), point(from + 1))), 1e-3f);
    };
    const auto slope = [&](std::ptrdiff_t at) {
        return ((point(at) - point(at - 1)) * (span(at) / span(at - 1)) +
                (point(at + 1) - point(at)) * (span(at - 1) / span(at))) /
               (span(at - 1) + span(at));
    };

    std::vector<glm::vec3> samples;
    for (std::ptrdiff_t from = 0; from < (isClosed ? count : count - 1); ++from) {
        const glm::vec3 way = point(from + 1) - point(from);
        const glm::vec3 leaving = slope(from) * span(from) - way;
        const glm::vec3 arriving = way - slope(from + 1) * span(from);
        for (std::size_t step = 0; step < kSteps; ++step) {
            const float part = static_cast<float>(step) / kSteps;
            samples.push_back(point(from) + way * part +
                              glm::mix(leaving, arriving, part) * (part * (1 - part)));
        }
    }
    samples.push_back(isClosed ? points.front() : points.back());
    return Polyline(std::move(samples));
}

Polyline Polyline::transformed(const glm::mat4& matrix) const {
    std::vector<glm::vec3> moved;
    moved.reserve(points_.size());
    for (const glm::vec3& point : points_) {
        moved.emplace_back(matrix * glm::vec4(point, 1));
    }
    return Polyline(std::move(moved));
}

glm::vec3 Polyline::at(float metres) const {
    if (!(length() > 0)) {
        return points_.empty() ? glm::vec3(0) : points_.front();
    }

    metres =
        std::clamp(points_.front() == points_.back() ? glm::mod(metres, length()) : metres, 0.0f, length());
    const std::size_t next = std::min<std::size_t>(
        std::ranges::upper_bound(distances_, metres) - distances_.begin(), points_.size() - 1);
    return glm::mix(points_[next - 1], points_[next],
                    (metres - distances_[next - 1]) /
                        std::max(distances_[next] - distances_[next - 1], 1e-9f));
}

glm::vec3 Polyline::directionAt(float metres) const {
    // Over a whole line, so that it turns smoothly from one to the next.
    const float reach = length() / static_cast<float>(std::max<std::size_t>(points_.size(), 1));
    const glm::vec3 way = at(metres + reach) - at(metres - reach);
    return glm::length(way) > 0 ? glm::normalize(way) : glm::vec3(0, 0, -1);
}

std::vector<std::array<glm::vec3, 2>> Polyline::linesNear(const Aabb& box, float margin) const {
    const Aabb reach = box.grown({margin, 1e9f, margin});
    std::vector<std::array<glm::vec3, 2>> lines;
    for (std::size_t next = 1; next < points_.size(); ++next) {
        if (reach.meets(
                {glm::min(points_[next - 1], points_[next]), glm::max(points_[next - 1], points_[next])})) {
            lines.push_back({points_[next - 1], points_[next]});
        }
    }
    return lines;
}

glm::vec4 nearestFromAbove(std::span<const std::array<glm::vec3, 2>> lines, const glm::vec2& place) {
    glm::vec4 nearest(std::numeric_limits<float>::max());
    for (const auto& [from, to] : lines) {
        const glm::vec2 way(to.x - from.x, to.z - from.z);
        const glm::vec2 offset = place - glm::vec2(from.x, from.z);
        const float part =
            std::clamp(glm::dot(offset, way) / std::max(glm::dot(way, way), 1e-12f), 0.0f, 1.0f);
        if (const float distance = glm::distance(offset, way * part); distance < nearest.w) {
            nearest = {glm::mix(from, to, part), distance};
        }
    }
    return nearest;
}

} // namespace diorama

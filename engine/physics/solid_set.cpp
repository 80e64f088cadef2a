#include "engine/physics/solid_set.h"

#include "assets/raster.h"

namespace diorama {

namespace {

double crossOf(const glm::dvec2& a, const glm::dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

} // namespace

std::optional<float> heightOn(const Triangle& triangle, const glm::vec2& place) {
    constexpr double kSlack = 1e-5;
    const glm::dvec2 first = fromAbove(triangle[1] - triangle[0]);
    const glm::dvec2 second = fromAbove(triangle[2] - triangle[0]);
    const glm::dvec2 offset = place - fromAbove(triangle[0]);

    const double u = crossOf(offset, second) / crossOf(first, second);
    const double v = crossOf(first, offset) / crossOf(first, second);
    if (u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack) {
        return static_cast<float>(triangle[0].y + u * (triangle[1].y - triangle[0].y) +
                                  v * (triangle[2].y - triangle[0].y));
    }
    return std::nullopt;
}

SolidSet::SolidSet(std::vector<Solid> solids, const glm::mat4& fromWorld) : solids_(std::move(solids)) {
    std::vector<Aabb> boxes;
    for (Solid& solid : solids_) {
        solid.matrix = fromWorld * solid.matrix;
        boxes.push_back(solid.bounds.transformed(fromWorld));
    }
    tree_ = BoxTree(boxes);
}

void SolidSet::forEachTriangle(const Aabb& box,
                               const std::function<void(const Triangle&, Entity)>& visit) const {
    const BoxTest meets = [&](const Aabb& other) { return box.meets(other); };
    tree_.forEach(meets, [&](std::size_t index) {
        const Solid& solid = solids_[index];
        if (!solid.large) {
            forEachTriangleOf(*solid.model, solid.matrix, meets,
                              [&](const Triangle& triangle) { visit(triangle, solid.entity); });
            return;
        }

        const Aabb own = box.transformed(glm::inverse(solid.matrix));
        const bool mirrors = glm::determinant(solid.matrix) < 0;
        solid.large->forEachTriangle(
            [&](const Aabb& other) { return own.meets(other); },
            [&](const Triangle& triangle) { visit(movedBy(triangle, solid.matrix, mirrors), solid.entity); });
    });
}

std::optional<float> SolidSet::groundNear(const glm::vec3& point, float reach) const {
    std::optional<float> nearest;
    forEachTriangle(
        Aabb{point, point}.grown({0.001f, reach, 0.001f}), [&](const Triangle& triangle, Entity /*owner*/) {
            const std::optional<float> height = heightOn(triangle, fromAbove(point));
            const bool facesUp = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y > 0;
            if (height && facesUp &&
                std::abs(*height - point.y) <= (nearest ? std::abs(*nearest - point.y) : reach)) {
                nearest = height;
            }
        });
    return nearest;
}

std::vector<Landing> SolidSet::drop(std::span<const glm::vec2> places, const Aabb& box) const {
    // The places are sorted into bins, so that each triangle is tried only on those near it.
    const int side = static_cast<int>(std::sqrt(places.size())) + 1;
    const auto binOf = [&](const glm::vec2& place) {
        const glm::vec2 part = (place - fromAbove(box.min)) / glm::max(fromAbove(box.size()), 1e-6f);
        return glm::ivec2(glm::clamp(part * static_cast<float>(side), 0.0f, static_cast<float>(side - 1)));
    };

    std::vector<int> firstInBin(static_cast<std::size_t>(side) * side, -1);
    std::vector<int> next;
    for (const glm::vec2& place : places) {
        const glm::ivec2 bin = binOf(place);
        next.push_back(std::exchange(firstInBin[bin.y * side + bin.x], static_cast<int>(next.size())));
    }

    std::vector<Landing> landings(places.size());
    forEachTriangle(box, [&](const Triangle& triangle, Entity entity) {
        const Aabb bounds = boundsOf(triangle);
        Raster::forEachPlace(binOf(fromAbove(bounds.min)), binOf(fromAbove(bounds.max)), [&](glm::ivec2 bin) {
            for (int index = firstInBin[bin.y * side + bin.x]; index >= 0; index = next[index]) {
                const std::optional<float> height = heightOn(triangle, places[index]);
                if (height && *height > landings[index].height && *height >= box.min.y &&
                    *height <= box.max.y) {
                    const glm::vec3 normal =
                        glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
                    landings[index] = {*height, normal.y < 0 ? -normal : normal, entity};
                }
            }
        });
    });
    return landings;
}

} // namespace diorama

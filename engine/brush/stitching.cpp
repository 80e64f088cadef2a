#include "engine/brush/stitching.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace diorama {
namespace {

constexpr double kWeld = 2 * kFlush;

/// Points in their order along a line that no grid follows, so that a search meets few that are far away.
class WeldedPoints {
public:
    /// The point that stands for this one.
    glm::dvec3 weld(const glm::dvec3& point) {
        const double key = keyOf(point);
        for (auto each = points_.lower_bound(key - kWeld);
             each != points_.end() && each->first <= key + kWeld; ++each) {
            if (glm::distance(each->second, point) <= kWeld) {
                return each->second;
            }
        }
        return points_.emplace(key, point)->second;
    }

    /// Adds those that lie on an edge, in its order and without its ends.
    void addBetween(const glm::dvec3& from, const glm::dvec3& to, std::vector<glm::dvec3>& out) const {
        const std::ptrdiff_t first = std::ssize(out);
        const double length = glm::distance(from, to);
        const glm::dvec3 way = (to - from) / length;
        const auto [low, high] = std::minmax({keyOf(from), keyOf(to)});

        for (auto each = points_.lower_bound(low - kWeld);
             each != points_.end() && each->first <= high + kWeld; ++each) {
            const glm::dvec3& point = each->second;
            const double along = glm::dot(point - from, way);
            if (along > 0 && along < length && point != to &&
                glm::distance(from + way * along, point) <= kWeld) {
                out.push_back(point);
            }
        }
        std::ranges::sort(out.begin() + first, out.end(), {},
                          [&](const glm::dvec3& point) { return glm::dot(point, way); });
    }

private:
    static double keyOf(const glm::dvec3& point) { return glm::dot(point, {0.571, 0.309, 0.760}); }

    std::multimap<double, glm::dvec3> points_;
};

using Corner = std::array<double, 3>;
constexpr double kLowest = std::numeric_limits<double>::lowest();

/// Where faces meet at a shallow angle, taking one for flush and its neighbour not leaves a hairline gap.
void closeHairlines(std::vector<Polygon>& polygons) {
    // The edges along which none runs back, each with its polygon.
    std::multimap<std::pair<Corner, Corner>, std::size_t> open;
    for (std::size_t owner = 0; owner < polygons.size(); ++owner) {
        const std::vector<glm::dvec3>& corners = polygons[owner].corners;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const auto from = std::bit_cast<Corner>(corners[index]);
            const auto to = std::bit_cast<Corner>(corners[(index + 1) % corners.size()]);
            if (const auto back = open.find({to, from}); back != open.end()) {
                open.erase(back);
            } else {
                open.emplace(std::pair(from, to), owner);
            }
        }
    }

    while (!open.empty()) {
        const auto [start, owner] = std::pair(open.begin()->first.first, open.begin()->second);
        Polygon gap{{}, polygons[owner].plane, polygons[owner].face};
        Corner corner = start;
        do {
            gap.corners.push_back(std::bit_cast<glm::dvec3>(corner));
            corner = open.extract(open.lower_bound({corner, {kLowest, kLowest, kLowest}})).key().second;
        } while (corner != start);

        std::ranges::reverse(gap.corners);
        polygons.push_back(std::move(gap));
    }
}

} // namespace

std::vector<Polygon> stitched(std::span<const Polygon> surface) {
    WeldedPoints points;
    std::vector<Polygon> polygons(surface.begin(), surface.end());
    for (Polygon& polygon : polygons) {
        for (glm::dvec3& corner : polygon.corners) {
            corner = points.weld(corner);
        }
    }

    for (Polygon& polygon : polygons) {
        std::vector<glm::dvec3> ring;
        for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
            const glm::dvec3& corner = polygon.corners[index];
            if (const glm::dvec3& next = polygon.corners[(index + 1) % polygon.corners.size()];
                corner != next) {
                ring.push_back(corner);
                points.addBetween(corner, next, ring);
            }
        }
        polygon.corners = std::move(ring);
    }

    std::erase_if(polygons, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
    closeHairlines(polygons);
    return polygons;
}

} // namespace diorama

#include "engine/navigation/pathfinder.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourNode.h>

namespace diorama {

namespace {

/// As many as Detour can search.
constexpr int kMostNodes = 65'535;

/// How far a shortcut is looked for, and how far a corner that is not reached yet.
constexpr int kCrossingsAhead = 14;
constexpr int kCornersAhead = 6;

/// More polygons than this do not meet in one corner.
constexpr std::size_t kLongestBridge = 6;

/// A point that is so near to the line between its neighbours adds nothing to a path.
constexpr float kPathTolerance = 0.05f;

/// Leaves out each detour that comes back to a polygon, from `first` on.
void removeLoops(std::vector<std::uint32_t>& polygons, std::ptrdiff_t first) {
    for (auto each = polygons.begin() + first; each != polygons.end(); ++each) {
        const auto reach = each + std::min<std::ptrdiff_t>(polygons.end() - each, 2 * kLongestBridge);
        if (const auto again = std::find(each + 1, reach, *each); again != reach) {
            each = polygons.erase(each, again);
        }
    }
}

float distanceToLine(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 way = to - from;
    return glm::distance(
        point, from + way * std::clamp(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-9f),
                                       0.0f, 1.0f));
}

} // namespace

Pathfinder::Pathfinder(const TileGrid& grid)
    : mesh_(grid), query_(std::make_unique<dtNavMeshQuery>()), filter_(std::make_unique<dtQueryFilter>()),
      found_(kMostNodes) {
    query_->init(&mesh_.detour(), kMostNodes);
}

Pathfinder::~Pathfinder() = default;

std::optional<NavPoint> Pathfinder::nearestWithin(const glm::vec3& point, const glm::vec3& reach) const {
    NavPoint found;
    query_->findNearestPoly(&point.x, &reach.x, filter_.get(), &found.polygon, &found.position.x);
    return found.polygon != 0 ? std::optional(found) : std::nullopt;
}

std::optional<NavPoint> Pathfinder::locate(const glm::vec3& point) const {
    const NavigationArea& area = mesh_.grid().area;
    const glm::vec3 reach(3 * area.radius, 2 * area.height, 3 * area.radius);
    if (!mesh_.grid().bounds.meets(Aabb{point, point}.grown(reach))) {
        return std::nullopt;
    }

    // Detour goes by the polygons' boxes, which may reach much further than they do.
    const auto within = [&](const glm::vec3& centre) {
        const std::optional<NavPoint> found = nearestWithin(centre, reach);
        return found && glm::all(glm::lessThanEqual(glm::abs(found->position - point), reach)) ? found
                                                                                               : std::nullopt;
    };

    // A head is nearer to the floor above than to its own.
    const std::optional<NavPoint> found = within(point);
    const bool isOverhead = found && found->position.y > point.y + area.step + area.radius;
    const std::optional<NavPoint> below =
        isOverhead ? within(point - glm::vec3(0, area.height, 0)) : std::nullopt;
    return below && below->position.y < point.y ? below : found;
}

std::optional<NavPoint> Pathfinder::standingPlaceFor(const glm::vec3& point) const {
    const TileGrid& grid = mesh_.grid();
    std::optional<NavPoint> found = locate(point);
    if (found || !grid.bounds.meets({point, point})) {
        return found;
    }

    // One that is in the air lands on what is below it, though a ledge may be nearer.
    const float stride = std::max(grid.area.height, (point.y - grid.bounds.min.y) / 64);
    for (glm::vec3 below = point; !found && below.y > grid.bounds.min.y; below.y -= stride) {
        found = locate(below);
    }
    return found ? found : nearest(point);
}

std::optional<NavPoint> Pathfinder::nearest(const glm::vec3& point) const {
    if (mesh_.isEmpty() || !std::isfinite(point.x + point.y + point.z)) {
        return std::nullopt;
    }

    const Aabb& bounds = mesh_.grid().bounds;
    const glm::vec3 inside = glm::clamp(point, bounds.min, bounds.max);
    for (int doublings = 0; doublings < 32; ++doublings) {
        const float reach = std::ldexp(mesh_.grid().area.radius, doublings);
        if (const auto found = nearestWithin(inside, glm::vec3(reach));
            found && glm::distance(found->position, inside) <= reach) {
            return found;
        }
    }
    return std::nullopt;
}

bool Pathfinder::isValid(const NavPoint& point) const {
    return mesh_.detour().isValidPolyRef(point.polygon);
}

Corridor Pathfinder::search(const NavPoint& from, const NavPoint& to) {
    Corridor corridor{crossedBy(from, to.position), to.position, true};
    if (!corridor.polygons.empty() && corridor.polygons.back() == to.polygon) {
        return corridor;
    }

    const std::span<const std::uint32_t> found = polygonsBetween(from, to);
    if (found.empty()) {
        return {{from.polygon}, from.position, false};
    }

    corridor.polygons.assign(found.begin(), found.end());
    corridor.isComplete = corridor.polygons.back() == to.polygon;
    query_->closestPointOnPoly(corridor.polygons.back(), &to.position.x, &corridor.end.x, nullptr);
    straighten(from, corridor);
    return corridor;
}

std::vector<std::uint32_t> Pathfinder::crossedBy(const NavPoint& from, const glm::vec3& to) {
    float reached = 0;
    int count = 0;
    glm::vec3 wall;
    query_->raycast(from.polygon, &from.position.x, &to.x, filter_.get(), &reached, &wall.x, found_.data(),
                    &count, kMostNodes);
    effort_ += count;
    return {found_.begin(), found_.begin() + (reached > 0.999f ? count : 0)};
}

std::vector<std::uint32_t> Pathfinder::shortcutTo(const NavPoint& from, const NavPoint& to) {
    // Both are corners of several polygons. From just inside its own, the line leaves by the right edge.
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    glm::vec3 centre;
    mesh_.detour().getTileAndPolyByRefUnsafe(from.polygon, &tile, &polygon);
    dtCalcPolyCenter(&centre.x, polygon->verts, polygon->vertCount, tile->verts);

    std::vector<std::uint32_t> crossed =
        crossedBy({from.polygon, glm::mix(from.position, centre, 0.005f)}, to.position);
    if (crossed.empty() || crossed.back() == to.polygon) {
        return crossed;
    }

    // It has arrived in a neighbour, or else on another storey.
    glm::vec3 arrival;
    query_->closestPointOnPoly(crossed.back(), &to.position.x, &arrival.x, nullptr);
    const std::span<const std::uint32_t> bridge =
        std::abs(arrival.y - to.position.y) < mesh_.grid().area.height / 2
            ? polygonsBetween({crossed.back(), arrival}, to)
            : std::span<const std::uint32_t>();
    if (bridge.empty() || bridge.size() > kLongestBridge || bridge.back() != to.polygon) {
        return {};
    }
    crossed.insert(crossed.end(), bridge.begin() + 1, bridge.end());
    return crossed;
}

std::span<const std::uint32_t> Pathfinder::polygonsBetween(const NavPoint& from, const NavPoint& to) {
    int count = 0;
    query_->findPath(from.polygon, to.polygon, &from.position.x, &to.position.x, filter_.get(), found_.data(),
                     &count, kMostNodes);
    effort_ += query_->getNodePool()->getNodeCount();
    return std::span(found_).first(count);
}

void Pathfinder::straighten(NavPoint from, Corridor& corridor) {
    // A search goes from edge to edge, so on open ground it turns at corners of tiles that are no obstacle.
    std::vector<std::uint32_t>& polygons = corridor.polygons;
    for (std::ptrdiff_t first = 0; first < std::ssize(polygons);) {
        const auto corners = [&](int most, int options) {
            return cornersOf(from.position, std::span(polygons).subspan(first), corridor.end, most, options);
        };
        const auto indexOf = [&](const Corner& corner) {
            return corner.polygon != 0 ? std::find(polygons.begin() + first, polygons.end(), corner.polygon) -
                                             polygons.begin()
                                       : std::ssize(polygons) - 1;
        };

        // The line may end wherever the way crosses an edge beyond its next turn.
        const std::ptrdiff_t turn = indexOf(corners(2, 0).back());
        std::vector<Corner> ahead =
            corners(static_cast<int>(turn - first) + kCrossingsAhead, DT_STRAIGHTPATH_ALL_CROSSINGS);
        for (; !ahead.empty() && indexOf(ahead.back()) > turn; ahead.pop_back()) {
            const std::ptrdiff_t rejoins = indexOf(ahead.back());
            if (const auto shortcut = shortcutTo(from, {polygons[rejoins], ahead.back().position});
                !shortcut.empty()) {
                polygons.insert(polygons.erase(polygons.begin() + first, polygons.begin() + rejoins + 1),
                                shortcut.begin(), shortcut.end());
                removeLoops(polygons, first);
                break;
            }
        }

        const Corner next = corners(2, 0).back();
        from = {next.polygon, next.position};
        first = std::find(polygons.begin() + first + 1, polygons.end(), next.polygon) - polygons.begin();
    }
}

std::vector<Pathfinder::Corner> Pathfinder::cornersOf(const glm::vec3& from,
                                                      std::span<const std::uint32_t> polygons,
                                                      const glm::vec3& end, int most, int options) const {
    std::vector<glm::vec3> positions(most);
    std::vector<std::uint32_t> entered(most);
    int count = 0;
    query_->findStraightPath(&from.x, &end.x, polygons.data(), static_cast<int>(polygons.size()),
                             &positions.front().x, nullptr, entered.data(), &count, most, options);

    std::vector<Corner> corners(std::max(count, 1), {from, 0});
    for (int index = 0; index < count; ++index) {
        corners[index] = {positions[index], entered[index]};
    }
    return corners;
}

glm::vec3 Pathfinder::nextCorner(const glm::vec3& from, const Corridor& corridor, float near,
                                 float clearance) const {
    const auto isAhead = [&](const Corner& corner) {
        return glm::distance(fromAbove(corner.position), fromAbove(from)) > near;
    };
    std::vector<Corner> corners = cornersOf(from, corridor.polygons, corridor.end, 2);
    if (!isAhead(corners.back()) || clearance > 0) {
        corners = cornersOf(from, corridor.polygons, corridor.end, kCornersAhead);
    }

    const auto next = std::find_if(corners.begin(), corners.end() - 1, isAhead);
    if (clearance == 0 || next == corners.end() - 1) {
        return next->position;
    }

    const glm::vec2 outwards = glm::normalize(fromAbove(next->position - from)) +
                               glm::normalize(fromAbove(next->position - next[1].position));
    return glm::length(outwards) > 1e-3f
               ? next->position + glm::normalize(glm::vec3(outwards.x, 0, outwards.y)) * clearance
               : next->position;
}

std::vector<glm::vec3> Pathfinder::pointsAlong(const glm::vec3& from, const Corridor& corridor) const {
    const std::vector<Corner> corners =
        cornersOf(from, corridor.polygons, corridor.end, 2 * static_cast<int>(corridor.polygons.size()) + 2,
                  DT_STRAIGHTPATH_ALL_CROSSINGS);

    // A polygon is flat, but the ground that it stands for is not.
    std::vector<glm::vec3> dense;
    for (std::size_t next = 1; next < corners.size(); ++next) {
        const Corner& corner = corners[next - 1];
        const int parts = static_cast<int>(glm::distance(corner.position, corners[next].position) /
                                           (8 * mesh_.grid().cellSide())) +
                          1;
        for (int part = 0; part < parts; ++part) {
            glm::vec3& point =
                dense.emplace_back(glm::mix(corner.position, corners[next].position,
                                            static_cast<float>(part) / static_cast<float>(parts)));
            glm::vec3 onGround = point;
            query_->closestPointOnPoly(corner.polygon, &point.x, &onGround.x, nullptr);
            point.y = onGround.y;
        }
    }
    dense.push_back(corridor.end);

    std::vector<glm::vec3> points{from};
    auto skipped = dense.begin();
    for (auto next = dense.begin() + 1; next < dense.end(); ++next) {
        if (std::any_of(skipped, next, [&](const glm::vec3& point) {
                return distanceToLine(point, points.back(), *next) > kPathTolerance;
            })) {
            skipped = next;
            points.push_back(*(next - 1));
        }
    }
    points.push_back(corridor.end);
    return points;
}

void Pathfinder::slide(NavPoint& point, const glm::vec3& towards, Corridor& corridor) const {
    std::array<std::uint32_t, 32> visited{};
    int count = 0;
    glm::vec3 reached = point.position;
    query_->moveAlongSurface(point.polygon, &point.position.x, &towards.x, filter_.get(), &reached.x,
                             visited.data(), &count, visited.size());
    if (count == 0) {
        return;
    }

    point.polygon = visited.at(count - 1);
    query_->closestPointOnPoly(point.polygon, &reached.x, &point.position.x, nullptr);

    // From where it is now, the way leads back to the last polygon of the corridor that it has been in.
    std::vector<std::uint32_t>& polygons = corridor.polygons;
    for (int back = count - 1; back >= 0 && count > 1; --back) {
        if (const auto known = std::ranges::find(polygons, visited.at(back)); known != polygons.end()) {
            polygons.erase(polygons.begin(), known);
            polygons.insert(polygons.begin(), std::make_reverse_iterator(visited.begin() + count),
                            std::make_reverse_iterator(visited.begin() + back + 1));
            break;
        }
    }
}

} // namespace diorama

#pragma once

#include "engine/navigation/nav_mesh.h"

class dtNavMeshQuery;
class dtQueryFilter;

namespace diorama {

/// A point on a navigation mesh. It lasts until its tile is built again.
struct NavPoint {
    std::uint32_t polygon = 0;
    glm::vec3 position{0};
};

/// The polygons that lead from one point to another.
struct Corridor {
    /// The first holds the walker.
    std::vector<std::uint32_t> polygons;
    glm::vec3 end{0};

    /// If not, it ends as near to its goal as one can get.
    bool isComplete = false;
};

/// Answers questions about a mesh, on one thread.
class Pathfinder {
public:
    explicit Pathfinder(const TileGrid& grid);
    ~Pathfinder();

    NavMesh& mesh() { return mesh_; }
    const NavMesh& mesh() const { return mesh_; }

    /// The nearest point, if the mesh is about a stride away at most.
    std::optional<NavPoint> locate(const glm::vec3& point) const;

    /// The same, and for any other point within the area the nearest one.
    std::optional<NavPoint> standingPlaceFor(const glm::vec3& point) const;

    /// Nothing only if the mesh is empty.
    std::optional<NavPoint> nearest(const glm::vec3& point) const;

    bool isValid(const NavPoint& point) const;

    Corridor search(const NavPoint& from, const NavPoint& to);

    /// Grows by the polygons that each search has looked at.
    std::size_t effort() const { return effort_; }

    /// Where to head for: `clearance` outside the first corner that is not within `near`, or else the end.
    glm::vec3 nextCorner(const glm::vec3& from, const Corridor& corridor, float near, float clearance) const;

    /// With points wherever it turns or its slope changes.
    std::vector<glm::vec3> pointsAlong(const glm::vec3& from, const Corridor& corridor) const;

    /// Moves a point as far towards another as the walls let it, and has the corridor begin there.
    void slide(NavPoint& point, const glm::vec3& towards, Corridor& corridor) const;

private:
    struct Corner {
        glm::vec3 position;
        std::uint32_t polygon;
    };

    std::optional<NavPoint> nearestWithin(const glm::vec3& point, const glm::vec3& reach) const;
    std::vector<Corner> cornersOf(const glm::vec3& from, std::span<const std::uint32_t> polygons,
                                  const glm::vec3& end, int most, int options = 0) const;

    /// The polygons that a straight line crosses. None if it meets a wall.
    std::vector<std::uint32_t> crossedBy(const NavPoint& from, const glm::vec3& to);

    /// The same between two corners, ending in the polygon of the second.
    std::vector<std::uint32_t> shortcutTo(const NavPoint& from, const NavPoint& to);

    /// They last until the next search or line.
    std::span<const std::uint32_t> polygonsBetween(const NavPoint& from, const NavPoint& to);
    void straighten(NavPoint from, Corridor& corridor);

    NavMesh mesh_;
    std::unique_ptr<dtNavMeshQuery> query_;
    std::unique_ptr<dtQueryFilter> filter_;
    std::vector<std::uint32_t> found_;
    std::size_t effort_ = 0;
};

} // namespace diorama

#pragma once

#include "engine/navigation/pathfinder.h"

namespace diorama {

/// One walker's place on a navigation mesh, and its way to a goal.
class Route {
public:
    /// Nothing if the mesh is not near that position.
    static std::optional<Route> from(const std::shared_ptr<Pathfinder>& pathfinder,
                                     const glm::vec3& position);

    const glm::vec3& position() const { return point_.position; }

    /// Finds its place on the mesh again after tiles have changed. False if the mesh is gone from there.
    bool settle();

    /// Whether the goal or the mesh has changed enough since its last search.
    bool needsSearch(const glm::vec3& goal) const;

    /// Whether it has searched for that goal, or for one that is nearly the same.
    bool isFor(const glm::vec3& goal) const;
    const glm::vec3& end() const { return corridor_.end; }

    /// Gives the effort that it took.
    std::size_t search(const glm::vec3& goal);

    /// Its next step, as seen from above. It stays where it is until it has searched.
    /// The mesh's edges are only roughly right, so whatever can bump into corners `keepsClear` of them.
    glm::vec2 step(float length, bool keepsClear);

    /// As far as the walls let it.
    void moveTo(const glm::vec2& place);

    /// To the end of its way, in a straight line.
    float distanceLeft() const;

private:
    std::weak_ptr<Pathfinder> pathfinder_;
    NavPoint point_;
    Corridor corridor_;

    /// What it last searched for, and how many tiles had been built by then.
    std::optional<glm::vec3> goal_;
    std::size_t revision_ = 0;

    /// Kept while it stays in one polygon.
    std::optional<NavPoint> corner_;
};

} // namespace diorama

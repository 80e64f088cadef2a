#pragma once

#include "engine/physics/fitting.h"
#include "engine/world/live_array.h"

#include <set>

namespace diorama {

/// Keeps the fits of the live colliders on groups. One is fitted again when meshes below it come or go, but
/// not when they only move.
class Groups {
public:
    Groups(World& world, ShapeCache& shapes) : world_(world), shapes_(shapes) {}

    /// Its collider is live, and may have changed.
    void outdate(Entity collider) { outdated_.push_back(collider); }

    /// Gives its members.
    std::vector<Entity> remove(Entity collider);

    /// The entity's mesh, its policies or its place in the tree have changed.
    void outdateAbove(Entity entity);

    bool areOutdated() const { return !outdated_.empty() || !climbed_.empty(); }

    /// Adds the groups that it has fitted again, with their old and new members.
    void refit(std::vector<Entity>& changed);

    /// Null unless it is a group.
    const GroupFit* fitOf(Entity entity) const { return fits_.find(entity); }

    /// The group whose mesh collider it is a member of, if any.
    Entity groupOf(Entity member) const;

    /// For a member that is going.
    void removeMember(Entity member) { groups_.remove(member); }

private:
    void climbFrom(Entity entity);

    World& world_;
    ShapeCache& shapes_;
    LiveArray<GroupFit> fits_;
    LiveArray<Entity> groups_;
    std::vector<Entity> outdated_;

    /// Those from which it has climbed since the last fit.
    std::set<Entity> climbed_;

    /// By index, the parent that an entity had when it was last below a group.
    std::vector<Entity> parents_;
};

} // namespace diorama

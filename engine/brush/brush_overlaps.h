#pragma once

#include "engine/brush/derived.h"
#include "engine/spatial/spatial_index.h"
#include <map>
#include <set>

namespace diorama {

/// The live brushes where they are in the world, and which of them share any volume.
class BrushOverlaps {
public:
    struct Placed {
        std::shared_ptr<const BrushGeometry> geometry;
        glm::mat4 matrix{1};
        Polyhedron body;

        bool subtracts = false;

        /// Physics moves it, so it touches others in ever new ways, and is not joined with them.
        bool isLoose = false;

        /// Rounded, so that it stays the same when the brush turns.
        double volume = 0;

        /// Its volume, or that of the largest brush in which it is inlaid, directly or through others.
        double rank = 0;

        std::set<Entity> overlapped;

        /// Those of them that have a face in the same place as one of its own.
        std::set<Entity> flush;
    };

    explicit BrushOverlaps(World& world) : world_(world), index_(world) {}

    /// Takes in how these brushes are now, or that they are gone. Gives those whose rank has changed.
    std::set<Entity> update(const std::set<Entity>& changed);

    /// Null unless it is live.
    const Placed* find(Entity brush) const;

    /// The subtracting brushes that cut it, in a repeatable order.
    std::vector<Entity> cuttersOf(Entity brush) const;

    /// The adding brushes that it gives way to. Where faces are flush the smaller brush has the space, so
    /// that an inlay shows. Elsewhere nobody sees a difference, and the larger has it, so that a floor is not
    /// rebuilt for each pillar that is sunk in it.
    std::vector<Entity> intrudersOf(Entity brush) const;
    bool givesWay(Entity brush, Entity other) const;

private:
    void remove(Entity brush);
    void place(Entity brush);
    void link(Entity brush);
    std::set<Entity> rerank(std::set<Entity> doubtful);
    bool isSmaller(Entity brush, Entity other) const;
    std::vector<Entity> overlappedWhere(Entity brush, const std::function<bool(Entity)>& counts) const;

    const World& world_;
    SpatialIndex index_;
    std::map<Entity, Placed> placed_;
};

/// A subtracting brush cuts its parent, and the siblings before it with their descendants.
bool isWithinReachOf(const World& world, Entity cutter, Entity brush);

} // namespace diorama

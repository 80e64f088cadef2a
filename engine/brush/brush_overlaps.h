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

        std::set<Entity> overlapped;
    };

    explicit BrushOverlaps(World& world) : world_(world), index_(world) {}

    /// Takes in how these brushes are now, or that they are gone.
    void update(const std::set<Entity>& changed);

    /// Null unless it is live.
    const Placed* find(Entity brush) const;

    /// The subtracting brushes that cut it, in a repeatable order.
    std::vector<Entity> cuttersOf(Entity brush) const;

    /// Where two adding brushes overlap, the smaller one has that space. These are the ones that it gives way
    /// to.
    std::vector<Entity> intrudersOf(Entity brush) const;
    bool givesWay(Entity brush, Entity other) const;

private:
    void remove(Entity brush);
    void place(Entity brush);
    void link(Entity brush);
    std::vector<Entity> overlappedWhere(Entity brush, const std::function<bool(Entity)>& counts) const;

    const World& world_;
    SpatialIndex index_;
    std::map<Entity, Placed> placed_;
};

/// A subtracting brush cuts its parent, and the siblings before it with their descendants.
bool isWithinReachOf(const World& world, Entity cutter, Entity brush);

} // namespace diorama

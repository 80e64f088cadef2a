#pragma once

#include "engine/physics/entity_body.h"
#include "engine/physics/simulation/simulation.h"
#include "engine/spatial/placements.h"

namespace diorama {

/// Passes poses between the bodies that physics moves and their entities, which are shown a little behind
/// them.
class BodyPoses {
public:
    BodyPoses(World& world, Simulation& simulation);

    /// Remembers where its entity is now.
    void note(EntityBody& body);

    /// Does to the body what someone has done to its entity, in so many seconds. One that `rides` on a
    /// platform is carried by physics, and not by its parent.
    void adopt(EntityBody& body, bool rides, double seconds);

    /// Puts entities where their bodies were at that part of the last step.
    void show(double part);

    /// Shows those that have been included, such as a child that its platform has taken along.
    void showPending();

    /// Whether it is what moves entities now.
    bool isShowing() const { return isShowing_; }

    /// For a body whose entity has been moved with its parent.
    void include(EntityBody& body);

private:
    void showOne(EntityBody& body);

    World& world_;
    Placements& placements_;
    Simulation& simulation_;
    double part_ = 1;
    bool isShowing_ = false;

    /// A heap, with parents first, since a child's transform is relative to where they end up.
    std::vector<std::pair<int, EntityBody*>> pending_;
    const EntityBody* current_ = nullptr;
};

} // namespace diorama

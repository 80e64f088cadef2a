#pragma once

#include "engine/physics/ancestors.h"
#include "engine/physics/body_builder.h"
#include "engine/physics/body_poses.h"
#include "engine/physics/body_table.h"

namespace diorama {

/// Keeps the simulation's bodies in step with the World's entities.
class Bodies {
public:
    Bodies(World& world, ShapeCache& shapes);

    /// Its collider is live, and is new or has changed.
    void outdateCollider(Entity entity);
    void removeCollider(Entity entity);
    bool hasCollider(Entity entity) const { return colliders_.contains(entity); }

    /// Its rigid body or its character has changed, which concerns the colliders below it too.
    void outdateBody(Entity entity);
    void removeBody(Entity entity);

    /// Its mesh has come, gone or changed, or it has another parent.
    void outdateMember(Entity entity);

    /// Builds and moves bodies as the World has changed since the last call.
    void catchUp();

    /// For an entity with a rigid body or a character. It is caught up, and has no parts while it is off.
    Body& bodyOf(Entity entity);

    Simulation& simulation() { return simulation_; }

    /// While it is set, what scripts move is taken to move in one step, and otherwise in one frame.
    void setStepping(bool isStepping);

    /// Null if it has none, or that is switched off.
    Body* liveBodyOf(Entity entity) const;

    void step(double reserve, std::span<Link> links, std::vector<Touch>& touches);

    /// Puts entities where their bodies were at that part of the last step.
    void placeEntities(double part);

private:
    void onMoved(Entity entity);
    void removePart(Entity entity);
    void outdateSubtrees(std::vector<Entity>& changed);

    /// Puts each entity's part in the body that it belongs to. Gives the bodies that need a look.
    std::vector<EntityBody*> regroup();
    void update(std::vector<EntityBody*> bodies);
    void enter(EntityBody& body, Body::Kind kind);
    void moveKinematic(EntityBody& body, std::set<Entity>& carriers);
    bool isCarried(Entity entity, const std::set<Entity>& carriers) const;
    void reportLost(EntityBody& body);

    bool hasMoved(Entity entity) const {
        return entity.index < movedIn_.size() && movedIn_[entity.index] == round_;
    }
    double moveSeconds() const { return isStepping_ ? kPhysicsStep : world_.frameSeconds(); }

    World& world_;
    Placements& placements_;
    Simulation simulation_;
    BodyTable table_{simulation_};
    Groups groups_;
    BodyBuilder builder_;
    BodyPoses poses_;

    LiveArray<std::monostate> colliders_;

    // What to look at in the next round of catching up.
    std::vector<Entity> moved_;
    std::vector<Entity> subtrees_;
    std::vector<Entity> reshaped_;

    /// By index, the round before which an entity last moved.
    std::vector<std::uint32_t> movedIn_;
    std::uint32_t round_ = 1;

    std::uint64_t steps_ = 0;
    bool isStepping_ = false;
};

} // namespace diorama

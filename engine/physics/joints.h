#pragma once

#include "engine/physics/bodies.h"
#include "engine/world/relay.h"

namespace diorama {

/// Turns the live joints into links for each step, and breaks those that have had to hold too much.
class Joints {
public:
    explicit Joints(World& world);

    /// They last until `finishStep`.
    std::span<Link> linksFor(Bodies& bodies);
    void finishStep();

    void check(Diagnostics& out) const;

private:
    /// What a joint keeps from the moment in which it took hold.
    struct Grip {
        /// It takes hold anew if one of these changes.
        std::tuple<JointType, Entity, glm::vec3, glm::vec3> place;

        /// The joint's axes within the pose of each of the two entities.
        btTransform frame;
        btTransform otherFrame;

        /// Where the second was in the world at the last step, if it belongs to no body.
        std::optional<btTransform> lastInWorld;
    };

    void noteChange(Entity entity) { changed_.insert(entity); }
    void letGo(Entity entity);
    void addLink(Entity entity, Bodies& bodies);
    btTransform entityPoseOf(Entity entity, const Body* body) const;

    World& world_;
    std::set<Entity> live_;
    std::set<Entity> changed_;
    std::map<Entity, Grip> grips_;

    std::vector<Link> links_;

    /// Those whose joints held in this step, and in the one before.
    std::vector<std::pair<Entity, Entity>> held_;
    std::vector<std::pair<Entity, Entity>> heldBefore_;
    Relay relay_;
};

} // namespace diorama

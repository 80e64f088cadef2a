#pragma once

#include "engine/crowd/separation.h"
#include "engine/spatial/placements.h"
#include "engine/world/relay.h"

namespace diorama {

struct Agent {
    float radius = 0.5f;
    float height = 2;
    EntityRef target;
    float speed = 2;
};

/// Walks agents to their targets, and keeps them from piling up however they are moved.
class Crowd final : public System {
public:
    explicit Crowd(World& world);

    void step();
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    struct Walker {
        const Agent* agent;

        /// Where the last frame left it. Nothing before its first.
        std::optional<glm::vec2> settled;
    };

    glm::vec2 stepTowardsTarget(const Agent& agent, glm::vec2 from);

    World& world_;
    Placements& placements_;
    LiveArray<Walker> walkers_;
    Relay relay_;

    std::vector<Disc> discs_;
    Separation separation_;
};

/// Adds the policy `crowd`.
void addCrowdFeature(Schema& schema);

} // namespace diorama

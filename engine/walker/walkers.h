#pragma once

#include "engine/walker/components.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

/// Steers characters by the keyboard and the mouse, and has the camera below each follow.
class Walkers final : public System {
public:
    explicit Walkers(World& world);

    void step();
    void advise(Diagnostics& out) const override;

private:
    void captureMouse();
    void walk(Entity entity, const PlayerWalker& walker);
    void stop(Entity entity);
    void look(Entity entity, const PlayerWalker& walker, glm::vec2 degrees);
    Entity cameraOf(Entity walker) const;

    World& world_;
    LiveArray<std::monostate> live_;
    bool hadWalkers_ = false;
    Relay relay_;
};

/// Adds the policy `walker`.
void addWalkerFeature(Schema& schema);

} // namespace diorama

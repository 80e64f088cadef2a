#pragma once

#include "engine/particles/emitter.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

/// Runs the live emitters. One that is not live keeps its particles as they are, unseen.
class Emitters final : public System {
public:
    explicit Emitters(World& world);

    void step();

    std::span<const Entity> live() const { return live_.owners(); }

    /// Null until the entity's effect has loaded.
    Emitter* find(Entity entity);

    /// For a World that does not play: lets time pass for one, and starts it again when it has ended.
    void preview(Entity entity, double seconds);

    /// In such a World, shows each emitter in full flow, or soon after its first burst.
    void refresh() override;
    void report(Entity entity, std::vector<Member>& out) override;
    void keepStates(KeptStates& out) override;
    void showStates(const KeptStates& states) override;

private:
    void takeEffect(Entity entity);
    void pause(Entity entity);

    World& world_;
    LiveArray<Emitter> emitters_;
    LiveArray<std::monostate> live_;
    Relay settingsRelay_;
    Relay effectRelay_;
};

} // namespace diorama

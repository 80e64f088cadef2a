#pragma once

#include "engine/light_volume/components.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

class Lights;

/// Hands the bakes of the live volumes to the renderer.
class LightVolumes final : public System {
public:
    explicit LightVolumes(World& world);

    /// In the order of their ids.
    std::vector<Entity> live() const;

    /// The same with those that are not live.
    std::span<const Entity> all() const { return all_.owners(); }

    void onScenePathChanged() override;
    void advise(Diagnostics& out) const override;
    void audit(Diagnostics& out) const override;

private:
    void refreshVolume(Entity entity);
    void adviseOnLimits(Diagnostics& out) const;
    Diagnostic missingBakeOf(Entity entity) const;

    World& world_;
    Lights& lights_;
    ComponentId volume_;
    LiveArray<std::monostate> all_;
    Relay volumeRelay_;
    Relay bakeRelay_;
};

/// Adds the policy `light_volume`. The render feature must be there already.
void addLightVolumeFeature(Schema& schema);

} // namespace diorama

#pragma once

#include "engine/render/components.h"
#include "engine/render/probes.h"
#include "engine/world/live_copies.h"

namespace diorama {

inline constexpr std::size_t kMostSuns = 4;
inline constexpr std::size_t kMostLamps = 2048;
inline constexpr std::size_t kMostCastingLamps = 64;

struct PlacedLight {
    LightSource lightSource;
    glm::vec3 position{0};
    /// The way in which it shines.
    glm::vec3 direction{0, -1, 0};

    Entity entity;
    /// Its place among the lights of the entity's model, or -1 for the entity's own.
    int index = -1;

    /// From 0 to 1. It falls as other lamps come to need the shadow maps more.
    float shadowStrength = 0;

    Aabb reach() const { return {position - lightSource.range, position + lightSource.range}; }
};

class Lights final : public System {
public:
    explicit Lights(World& world) : world_(world), live_(world) {}

    const LiveArray<LightSource>& live() const { return live_; }

    /// For a feature that bakes light: those of its live entities. Null for one that has no bake yet.
    LiveArray<std::shared_ptr<const ProbeSet>>& probeSets() { return probeSets_; }

    void advise(Diagnostics& out) const override;
    void audit(Diagnostics& out) const override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    const World& world_;
    LiveCopies<Light, LightSource> live_;
    LiveArray<std::shared_ptr<const ProbeSet>> probeSets_;
};

/// Appends every light that shines, with those of models.
void listLiveLights(const World& world, std::vector<PlacedLight>& out);

/// Whether it has no live light of any kind, and so gets one that follows the eye.
bool needsHeadlight(const World& world);

} // namespace diorama

#pragma once

#include "engine/render/components.h"
#include "engine/render/view.h"
#include "engine/world/live_copies.h"

namespace diorama {

inline constexpr std::size_t kMostSuns = 4;
inline constexpr std::size_t kMostLamps = 32;
inline constexpr std::size_t kMostCastingSpots = 4;

struct PlacedLight {
    LightSource lightSource;
    glm::vec3 position{0};
    /// The way in which it shines.
    glm::vec3 direction{0, -1, 0};
};

class Lights final : public System {
public:
    explicit Lights(World& world) : world_(world), emitters_(world) {}

    const LiveArray<LightSource>& live() const { return emitters_; }

    void advise(Diagnostics& out) const override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    const World& world_;
    LiveCopies<Light, LightSource> emitters_;
};

/// The most important lights that reach into a view. In each list, those that cast shadows come first.
struct ViewLights {
    /// Directional.
    std::vector<PlacedLight> suns;

    /// Point and spot.
    std::vector<PlacedLight> lamps;

    bool firstSunCasts = false;
    std::size_t castingSpots = 0;

    /// A World without a live light gets one that follows the eye.
    bool followsEye = false;

    void choose(const World& world, const View& view);
};

} // namespace diorama

#pragma once

#include "engine/render/components.h"
#include "engine/render/view.h"
#include "engine/world/live_copies.h"

namespace diorama {

inline constexpr std::size_t kMostLights = 32;

struct PlacedLight {
    Emitter emitter;
    glm::vec3 position{0};
    /// The way in which it shines.
    glm::vec3 direction{0, -1, 0};
};

class Lights final : public System {
public:
    explicit Lights(World& world) : world_(world), emitters_(world) {}

    const LiveArray<Emitter>& live() const { return emitters_; }

    void advise(Diagnostics& out) const override;

private:
    const World& world_;
    LiveCopies<Light, Emitter> emitters_;
};

/// Fills `out` with up to kMostLights lights that reach into a view, the most important first.
/// A World without a live light gets one that follows the eye.
void chooseLights(const World& world, const View& view, std::vector<PlacedLight>& out);

} // namespace diorama

#pragma once

#include "engine/render/lights.h"
#include "engine/render/view.h"

namespace diorama {

/// The lights that shine in one view. Those near a limit fade, so that none pops in or out.
struct ViewLights {
    /// All that are live, in no order.
    std::vector<PlacedLight> live;

    /// Directional, with the one that casts shadows first.
    std::vector<PlacedLight> suns;

    /// The point and spot lights that reach into the view.
    std::vector<PlacedLight> lamps;

    bool firstSunCasts = false;

    /// These two are of the whole World, so that turning round needs no other shaders.
    bool hasLamps = false;
    bool hasCastingLamps = false;

    /// The only sun is the one that a World without lights gets.
    bool followsEye = false;

    void choose(const World& world, const View& view);
};

} // namespace diorama

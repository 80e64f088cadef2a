#pragma once

#include "engine/light_volume/bake_inputs.h"

#include <stop_token>

namespace diorama {

struct BakeRequest {
    const BakeInputs& inputs;

    /// With an earlier bake of the same grid, only the probes within `regions` are traced again. That gives a
    /// draft, which counts as stale.
    const ProbeSet* earlier = nullptr;
    std::span<const Aabb> regions;

    std::stop_token stop;

    /// Gets a number from 0 to 1, on any thread.
    std::function<void(float)> onProgress = [](float /*done*/) {};

    /// 0 for as many as there are cores. The result does not depend on it.
    int threads = 0;
};

/// Fails if it is stopped.
Result<ProbeSet> bake(const BakeRequest& request);

} // namespace diorama

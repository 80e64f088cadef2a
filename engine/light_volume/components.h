#pragma once

#include "engine/render/probes.h"

#include <memory>

namespace diorama {

/// light_volumes.cpp describes each field.
struct LightVolume {
    glm::vec3 size{10, 4, 10};
    float spacing = 1;
    int samples = 2048;
};

/// Derived.
struct BakedLight {
    /// Null if there is no bake that can be read.
    std::shared_ptr<const ProbeSet> probes;

    /// Why not, if its file is there.
    std::string problem;
};

} // namespace diorama

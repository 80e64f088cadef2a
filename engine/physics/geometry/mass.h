#pragma once

#include "engine/physics/geometry/convex.h"

namespace diorama {

/// How a body's mass is spread.
struct MassDistribution {
    /// At the centre of mass, along the principal axes.
    btTransform frame;

    /// About those axes, for one kilogram.
    btVector3 inertia;
};

/// The shapes are taken to be solid and equally dense.
MassDistribution massOf(std::span<const Convex> shapes);

} // namespace diorama

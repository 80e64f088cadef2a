#pragma once

#include "engine/physics/simulation/dynamics.h"

namespace diorama {

/// The velocity that the ground gives a character in this step, as far as that is known yet.
btVector3 groundVelocity(const Body& character, const Space& space);

/// Moves a character through a step that all else has already taken: up stairs, along walls and down slopes.
void walk(Body& character, const Space& space, Dynamics& dynamics);

/// Gives a character a velocity in the world, which it then loses by braking.
void knockBack(Body& character, const btVector3& velocity);

} // namespace diorama

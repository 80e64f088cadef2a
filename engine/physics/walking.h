#pragma once

#include "engine/physics/simulation.h"

namespace diorama {

/// Moves a character through one step: up stairs, along walls and down slopes. It adds what it bumps into.
void walk(Body& character, Simulation& simulation, const glm::vec3& gravity, float seconds,
          std::vector<Touch>& touches);

} // namespace diorama

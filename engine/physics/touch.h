#pragma once

#include "engine/schema/entity.h"

#include <glm/vec3.hpp>

namespace diorama {

/// In seconds.
inline constexpr double kPhysicsStep = 1.0 / 60;

/// Two colliders that met in a step.
struct Touch {
    Entity first;
    Entity second;
    bool isTrigger = false;
    glm::vec3 point{0};

    /// Of length 1, from the second towards the first.
    glm::vec3 normal{0};

    /// Seconds into the step.
    double time = 0;
};

} // namespace diorama

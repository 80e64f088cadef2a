#pragma once

#include "engine/physics/simulation/body.h"

namespace diorama {

/// A body, with what was last seen of its entity. It outlasts being switched off, and so keeps its motion.
struct EntityBody : Body {
    /// Its entity's matrices as physics last saw them. Any others are someone else's doing.
    glm::mat4 known{1};
    glm::mat4 knownLocal{1};
    Entity knownParent;

    /// How many steps had been taken when it entered the simulation. It has none while it is out.
    std::optional<std::uint64_t> enteredAt;

    bool needsBuilding = true;

    /// Whether its entity has a rigid body or a character, live or not.
    bool keepsMotion = false;

    /// Whether its entity is just where it is, and has been for a step.
    bool isShown = false;
};

} // namespace diorama

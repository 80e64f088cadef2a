#pragma once

#include "engine/animation/scratch_pose.h"

namespace diorama {

/// What one chain is to do. The points are in the model's space.
struct IkGoal {
    ChainType type = ChainType::TwoBone;

    /// The tip of the two bones, or the joint that looks.
    std::int32_t joint = 0;
    glm::vec3 target{0};

    /// What the middle joint bends towards. Without it, the limb bends as it did.
    std::optional<glm::vec3> pole;

    /// The joint's own axis that looks.
    glm::vec3 axis{0, 0, 1};
    float weight = 1;

    bool operator==(const IkGoal&) const = default;
};

/// A target that is out of reach stretches the limb towards it.
void solve(const IkGoal& goal, ScratchPose& pose);

} // namespace diorama

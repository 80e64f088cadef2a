#pragma once

#include "engine/animation/ik.h"
#include "engine/schema/item_list.h"

namespace diorama {

/// What is kept for one live animator between frames.
struct Character {
    /// A clip that is giving way to the one after it.
    struct Fade {
        std::shared_ptr<const Clip> clip;
        Animator clock;
        float seconds;
        float elapsed = 0;
    };

    std::shared_ptr<const Model> model;

    Animator* animator = nullptr;
    const ListOf<Layer>* layers = nullptr;

    /// Null while a name in them is wrong.
    const AnimationBinding* binding = nullptr;

    /// The oldest first.
    std::vector<Fade> fades;
    std::vector<IkGoal> goals;

    /// Those that its pose was last solved for.
    std::vector<IkGoal> solvedGoals;
    ModelPose modelPose;

    /// The last frame in which a script posed it.
    std::optional<std::uint64_t> posedByScript;

    /// Returns whether its clip has just come to its end.
    bool advance(float seconds);

    /// Touches nothing but itself and the scratch, so characters can be posed side by side.
    void pose(ScratchPose& scratch);
};

} // namespace diorama

#pragma once

#include "engine/animation/clip_library.h"
#include "engine/schema/field.h"
#include "engine/spatial/loaded_model.h"

namespace diorama {

// Authored. animation_feature.cpp describes each field.

struct Animator {
    std::optional<std::string> clip;
    float time = 0;
    float speed = 1;
    bool loop = true;
    float weight = 1;
    std::optional<std::string> source;
};

struct Layer : Animator {
    std::optional<std::string> joint;
};

enum class ChainType : std::uint8_t { TwoBone, LookAt };

struct Chain {
    ChainType type = ChainType::TwoBone;
    std::optional<std::string> joint;
    EntityRef target;
    EntityRef pole;
    glm::vec3 axis{0, 0, 1};
    float weight = 1;
};

struct Attachment {
    std::optional<std::string> joint;
};

// Derived.

/// A joint with its descendants, which follow it in a skeleton. By default, all joints and the morph weights.
struct JointRange {
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
};

struct AnimationBinding {
    struct BoundLayer {
        ClipChoice choice;
        std::shared_ptr<const Clip> clip;
        JointRange joints;
    };

    ClipChoice choice;

    /// Null in a model without clips.
    std::shared_ptr<const Clip> clip;

    /// One for each item of the list.
    std::vector<BoundLayer> layers;
};

struct IkBinding {
    /// One for each chain, or -1 for one that names none yet.
    std::vector<std::int32_t> joints;
};

struct AttachmentBinding {
    /// -1 if there is none to follow.
    std::int32_t joint = -1;
};

/// Marks an entity for the system `skin_cpu`.
struct SkinnedByCpu {};

} // namespace diorama

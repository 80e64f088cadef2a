#pragma once

#include "engine/animation/character.h"
#include "engine/spatial/placements.h"
#include "engine/world/relay.h"

namespace diorama {

/// Keeps entities on the joints of their parents' models.
class Attachments {
public:
    explicit Attachments(World& world);

    /// `modelPoseOf` gives null for a model in its rest pose.
    void follow(const std::function<const ModelPose*(Entity)>& modelPoseOf);

    /// The joint that it follows, or -1.
    std::int32_t jointOf(Entity entity) const;

    bool empty() const { return live_.size() == 0; }

    void advise(Diagnostics& out) const;

private:
    World& world_;
    Placements& placements_;

    /// The parent's model when the joint was last looked up. Nothing before the first time.
    LiveArray<std::optional<std::weak_ptr<const Model>>> live_;
    Relay relay_;
};

/// The init transform, which reads the parent's model as well as its input.
void bindAttachment(const InitCall& call);

} // namespace diorama

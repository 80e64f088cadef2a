#pragma once

#include "assets/model_pose.h"
#include "engine/animation/components.h"

#include <glm/gtc/quaternion.hpp>

namespace diorama {

/// Where one character after another is posed. It is large enough for any skeleton that it was told of.
/// Each has cache lines of its own, or threads would slow each other down.
class alignas(128) ScratchPose {
public:
    void reserveFor(const Skeleton& skeleton);
    std::size_t bytes() const { return (pose_.capacity() + spare_.capacity()) * sizeof(float); }

    /// Starts from the rest pose.
    void begin(const Skeleton& skeleton);

    /// Reads a clip into a second pose, for `blend`. What the clip leaves alone is at rest there.
    void sample(const Clip& clip, float seconds);

    /// Mixes that into the pose.
    void blend(float weight, JointRange joints = {});

    // What inverse kinematics works on.
    const Skeleton& skeleton() const { return *skeleton_; }
    glm::quat rotationOf(std::size_t joint) const;
    void setRotation(std::size_t joint, const glm::quat& rotation);
    glm::mat4 localMatrix(std::size_t joint) const;

    /// The identity for -1. It walks up to the root, so it is for a few joints only.
    glm::mat4 modelMatrix(std::int32_t joint) const;

    /// Works out all joints' matrices. The sampled pose is lost.
    void commit(ModelPose& modelPose);

private:
    const Skeleton* skeleton_ = nullptr;
    std::vector<float> pose_;
    std::vector<float> spare_;
};

JointRange subtreeOf(const Skeleton& skeleton, std::int32_t joint);

} // namespace diorama

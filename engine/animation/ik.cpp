#include "engine/animation/ik.h"

namespace diorama {
namespace {

/// The sine below which two directions count as one line.
constexpr float kInLine = 1e-4f;

/// Of length 1, at right angles to `first`, and to `second` unless that lies in line with it.
glm::vec3 across(const glm::vec3& first, const glm::vec3& second, const glm::vec3& otherwise = {0, 0, 1}) {
    for (const glm::vec3& other : {second, otherwise, glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)}) {
        if (const glm::vec3 normal = glm::cross(first, other);
            glm::length(normal) > kInLine * glm::length(first) * glm::length(other)) {
            return glm::normalize(normal);
        }
    }
    return {0, 0, 1};
}

float angleBetween(const glm::vec3& from, const glm::vec3& to) {
    return std::atan2(glm::length(glm::cross(from, to)), glm::dot(from, to));
}

glm::quat shortestTurn(const glm::vec3& from, const glm::vec3& to) {
    return glm::angleAxis(angleBetween(from, to), across(from, to));
}

/// From a joint to a point of the model, in its parent's space.
glm::vec3 wayFrom(const ScratchPose& pose, std::int32_t joint, const glm::vec3& point) {
    return glm::inverse(pose.modelMatrix(pose.skeleton().parents[joint])) * glm::vec4(point, 1) -
           pose.localMatrix(joint)[3];
}

void turnBy(ScratchPose& pose, std::int32_t joint, const glm::quat& turn) {
    // A joint under one that is scaled to nothing has no directions.
    if (std::isfinite(glm::length(turn))) {
        pose.setRotation(joint, glm::normalize(turn * pose.rotationOf(joint)));
    }
}

/// Bends the middle joint in its own plane, until the tip is as far from the root as the target is.
void bend(const IkGoal& goal, std::int32_t root, std::int32_t middle, ScratchPose& pose) {
    const glm::mat4 toRoot = glm::inverse(pose.modelMatrix(root));
    const glm::vec3 upper = pose.localMatrix(middle)[3];
    const glm::vec3 lower = glm::mat3(pose.localMatrix(middle)) * glm::vec3(pose.localMatrix(goal.joint)[3]);
    const glm::vec3 wanted = toRoot * glm::vec4(goal.target, 1);

    const float cosine = (glm::dot(wanted, wanted) - glm::dot(upper, upper) - glm::dot(lower, lower)) /
                         (2 * glm::length(upper) * glm::length(lower));
    const glm::vec3 hinge =
        across(upper, lower, goal.pole ? -glm::vec3(toRoot * glm::vec4(*goal.pole, 1)) : wanted);
    turnBy(pose, middle,
           glm::angleAxis(std::acos(std::clamp(cosine, -1.0f, 1.0f)) - angleBetween(upper, lower), hinge));
}

void reach(const IkGoal& goal, ScratchPose& pose) {
    const std::int32_t middle = pose.skeleton().parents[goal.joint];
    const std::int32_t root = pose.skeleton().parents[middle];
    const glm::quat rootBefore = pose.rotationOf(root);
    const glm::quat middleBefore = pose.rotationOf(middle);

    bend(goal, root, middle, pose);

    const glm::vec3 toTarget = wayFrom(pose, root, goal.target);
    const glm::mat4 lowerFrame = glm::mat4(glm::mat3(pose.localMatrix(root))) * pose.localMatrix(middle);
    const glm::quat swing = shortestTurn(lowerFrame * pose.localMatrix(goal.joint)[3], toTarget);
    turnBy(pose, root, swing);

    if (goal.pole) {
        const glm::vec3 line = glm::normalize(toTarget);
        const glm::vec3 bent = across(line, swing * glm::vec3(lowerFrame[3]));
        const glm::vec3 wanted =
            across(line, wayFrom(pose, root, *goal.pole), swing * glm::vec3(lowerFrame[3]));
        turnBy(pose, root,
               glm::angleAxis(std::atan2(glm::dot(glm::cross(bent, wanted), line), glm::dot(bent, wanted)),
                              line));
    }

    pose.setRotation(root, glm::slerp(rootBefore, pose.rotationOf(root), goal.weight));
    pose.setRotation(middle, glm::slerp(middleBefore, pose.rotationOf(middle), goal.weight));
}

} // namespace

void solve(const IkGoal& goal, ScratchPose& pose) {
    if (goal.type == ChainType::TwoBone) {
        reach(goal, pose);
        return;
    }

    const glm::quat whole = shortestTurn(glm::mat3(pose.localMatrix(goal.joint)) * goal.axis,
                                         wayFrom(pose, goal.joint, goal.target));
    turnBy(pose, goal.joint, glm::slerp(glm::quat(1, 0, 0, 0), whole, goal.weight));
}

} // namespace diorama

#pragma once

#include <glm/glm.hpp>

#include "assets/trs.h"
#include <cstdint>
#include <string>
#include <vector>

namespace diorama {

/// A pose is one array of floats, laid out for SIMD: every joint's position x, then every joint's position y,
/// and so on through these lanes. The weights of morph targets follow.
enum PoseLane : std::uint8_t { kPositionLane = 0, kRotationLane = 3, kScaleLane = 7, kWeightLane = 10 };

/// A model's node tree. Any node can serve as a joint.
struct Skeleton {
    /// One joint of one skin.
    struct Binding {
        std::uint32_t joint = 0;
        glm::mat4 inverseBind{1};
    };

    /// Depth first. A name may be empty, and a root's parent is -1.
    std::vector<std::string> names;
    std::vector<std::int32_t> parents;

    std::vector<float> restPose;

    /// Where each joint's morph weights begin among a pose's, and at the end their number.
    std::vector<std::size_t> firstWeights;

    /// Of all skins, one after the other.
    std::vector<Binding> bindings;

    std::size_t size() const { return parents.size(); }

    /// The place in a pose of one joint's number.
    std::size_t slot(std::size_t lane, std::size_t joint) const { return lane * size() + joint; }

    Trs restOf(std::size_t joint) const {
        const auto at = [&](std::size_t lane) { return restPose[slot(lane, joint)]; };
        const auto vectorAt = [&](std::size_t lane) {
            return glm::vec3(at(lane), at(lane + 1), at(lane + 2));
        };
        return {vectorAt(kPositionLane),
                glm::normalize(quatOf({vectorAt(kRotationLane), at(kRotationLane + 3)})),
                vectorAt(kScaleLane)};
    }

    std::size_t weightCountOf(std::size_t joint) const {
        return firstWeights[joint + 1] - firstWeights[joint];
    }
};

enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

/// The tracks of a clip whose keys fall on the same times, so that one search and one loop sample them all.
struct TrackSet {
    /// Neighbouring slots of a pose.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    Interpolation interpolation = Interpolation::Linear;

    /// Ascending, and never empty.
    std::vector<float> times;
    std::vector<Run> runs;

    /// The number of slots in all runs.
    std::size_t width = 0;

    /// A row of that width for each key. A cubic key has three: in-tangents, values and out-tangents.
    /// Linear rotations lie so close together that they can be mixed as plain numbers.
    std::vector<float> rows;
};

struct Clip {
    /// Its index as text, if it has no name of its own.
    std::string name;
    float duration = 0;
    std::vector<TrackSet> sets;
};

} // namespace diorama

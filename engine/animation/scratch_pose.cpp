#include "engine/animation/scratch_pose.h"

#include <algorithm>

namespace diorama {
namespace {

// The loops here run over plain arrays, one lane at a time, so that the compiler turns them into SIMD.

void sampleSet(const TrackSet& set, float seconds, float* __restrict pose) {
    const std::size_t after = std::ranges::upper_bound(set.times, seconds) - set.times.begin();
    const std::size_t key = after > 0 ? after - 1 : 0;
    const std::size_t next = std::min(after, set.times.size() - 1);
    const float span = set.times[next] - set.times[key];
    const float t =
        span > 0 && set.interpolation != Interpolation::Step ? (seconds - set.times[key]) / span : 0;

    const bool isCubic = set.interpolation == Interpolation::Cubic;
    const float* from = &set.rows[(isCubic ? key * 3 + 1 : key) * set.width];
    const float* to = &set.rows[(isCubic ? next * 3 + 1 : next) * set.width];

    for (const TrackSet::Run& run : set.runs) {
        float* out = pose + run.first;
        if (isCubic) {
            const float eased = t * t * (3 - 2 * t);
            const float* leaving = from + set.width;
            const float* arriving = to - set.width;
            for (std::size_t i = 0; i < run.count; ++i) {
                out[i] = from[i] + (to[i] - from[i]) * eased +
                         span * t * (t - 1) * (leaving[i] * (t - 1) + arriving[i] * t);
            }
        } else {
            for (std::size_t i = 0; i < run.count; ++i) {
                out[i] = from[i] + (to[i] - from[i]) * t;
            }
        }
        from += run.count;
        to += run.count;
    }
}

void mixNumbers(float* __restrict into, const float* __restrict other, std::size_t count, float weight) {
    for (std::size_t i = 0; i < count; ++i) {
        into[i] += (other[i] - into[i]) * weight;
    }
}

void mixRotations(float* __restrict x, float* __restrict y, float* __restrict z, float* __restrict w,
                  const float* __restrict other, std::size_t stride, std::size_t count, float weight) {
    for (std::size_t i = 0; i < count; ++i) {
        const float ox = other[i];
        const float oy = other[i + stride];
        const float oz = other[i + 2 * stride];
        const float ow = other[i + 3 * stride];

        // Its sign is the one that goes the short way round.
        const float share = std::copysign(weight, x[i] * ox + y[i] * oy + z[i] * oz + w[i] * ow);
        const float mx = x[i] * (1 - weight) + ox * share;
        const float my = y[i] * (1 - weight) + oy * share;
        const float mz = z[i] * (1 - weight) + oz * share;
        const float mw = w[i] * (1 - weight) + ow * share;

        const float scale = 1 / std::sqrt(mx * mx + my * my + mz * mz + mw * mw + 1e-30f);
        x[i] = mx * scale;
        y[i] = my * scale;
        z[i] = mz * scale;
        w[i] = mw * scale;
    }
}

/// One axis of every joint's matrix. With `a` as its own part of the quaternion, `b` and `c` follow round.
void fillAxis(const float* a, const float* b, const float* c, const float* w, const float* scale,
              std::size_t count, float* __restrict alongA, float* __restrict alongB,
              float* __restrict alongC) {
    for (std::size_t i = 0; i < count; ++i) {
        const float twice = 2 * scale[i] / (a[i] * a[i] + b[i] * b[i] + c[i] * c[i] + w[i] * w[i] + 1e-30f);
        alongA[i] = scale[i] - twice * (b[i] * b[i] + c[i] * c[i]);
        alongB[i] = twice * (a[i] * b[i] + c[i] * w[i]);
        alongC[i] = twice * (a[i] * c[i] - b[i] * w[i]);
    }
}

} // namespace

void ScratchPose::reserveFor(const Skeleton& skeleton) {
    if (pose_.size() < skeleton.restPose.size()) {
        pose_.resize(skeleton.restPose.size());
        spare_.resize(skeleton.restPose.size());
    }
}

void ScratchPose::begin(const Skeleton& skeleton) {
    skeleton_ = &skeleton;
    std::ranges::copy(skeleton.restPose, pose_.begin());
}

void ScratchPose::sample(const Clip& clip, float seconds) {
    std::ranges::copy(skeleton_->restPose, spare_.begin());
    for (const TrackSet& set : clip.sets) {
        sampleSet(set, seconds, spare_.data());
    }
}

void ScratchPose::blend(float weight, JointRange joints) {
    const std::size_t size = skeleton_->size();
    const bool isWhole = joints.end > size;
    if (isWhole && weight >= 1) {
        std::copy_n(spare_.begin(), skeleton_->restPose.size(), pose_.begin());
        return;
    }

    const std::size_t count = std::min(joints.end, size) - joints.first;
    const auto mine = [&](std::size_t lane) { return pose_.data() + lane * size + joints.first; };
    const auto sampled = [&](std::size_t lane) { return spare_.data() + lane * size + joints.first; };

    for (std::size_t axis = 0; axis < 3; ++axis) {
        mixNumbers(mine(kPositionLane + axis), sampled(kPositionLane + axis), count, weight);
        mixNumbers(mine(kScaleLane + axis), sampled(kScaleLane + axis), count, weight);
    }
    mixRotations(mine(kRotationLane), mine(kRotationLane + 1), mine(kRotationLane + 2),
                 mine(kRotationLane + 3), sampled(kRotationLane), size, count, weight);

    if (isWhole) {
        mixNumbers(mine(kWeightLane), sampled(kWeightLane), skeleton_->restPose.size() - kWeightLane * size,
                   weight);
    }
}

glm::quat ScratchPose::rotationOf(std::size_t joint) const {
    const auto at = [&](std::size_t lane) { return pose_[skeleton_->slot(kRotationLane + lane, joint)]; };
    return glm::normalize(glm::quat(at(3), at(0), at(1), at(2)));
}

void ScratchPose::setRotation(std::size_t joint, const glm::quat& rotation) {
    const glm::vec4 numbers = xyzwOf(rotation);
    for (int lane = 0; lane < 4; ++lane) {
        pose_[skeleton_->slot(kRotationLane + lane, joint)] = numbers[lane];
    }
}

glm::mat4 ScratchPose::localMatrix(std::size_t joint) const {
    glm::mat4 matrix = glm::mat4_cast(rotationOf(joint));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= pose_[skeleton_->slot(kScaleLane + axis, joint)];
        matrix[3][axis] = pose_[skeleton_->slot(kPositionLane + axis, joint)];
    }
    return matrix;
}

glm::mat4 ScratchPose::modelMatrix(std::int32_t joint) const {
    glm::mat4 matrix(1);
    for (; joint >= 0; joint = skeleton_->parents[joint]) {
        matrix = localMatrix(joint) * matrix;
    }
    return matrix;
}

void ScratchPose::commit(ModelPose& modelPose) {
    const std::size_t size = skeleton_->size();
    const auto lane = [&](std::size_t index) { return pose_.data() + index * size; };
    const auto entry = [&](std::size_t column, std::size_t row) {
        return spare_.data() + (column * 3 + row % 3) * size;
    };

    for (std::size_t axis = 0; axis < 3; ++axis) {
        fillAxis(lane(kRotationLane + axis), lane(kRotationLane + (axis + 1) % 3),
                 lane(kRotationLane + (axis + 2) % 3), lane(kRotationLane + 3), lane(kScaleLane + axis), size,
                 entry(axis, axis), entry(axis, axis + 1), entry(axis, axis + 2));
    }

    modelPose.joints.resize(size);
    for (std::size_t joint = 0; joint < size; ++joint) {
        const std::int32_t parent = skeleton_->parents[joint];
        const glm::mat4 above = parent >= 0 ? modelPose.joints[parent] : glm::mat4(1);
        const auto carried = [&](const float* x) {
            return above[0] * x[joint] + above[1] * x[joint + size] + above[2] * x[joint + 2 * size];
        };

        modelPose.joints[joint] = {carried(entry(0, 0)), carried(entry(1, 0)), carried(entry(2, 0)),
                                   carried(lane(kPositionLane)) + above[3]};
    }
    modelPose.weights.assign(lane(kWeightLane), pose_.data() + skeleton_->restPose.size());
}

JointRange subtreeOf(const Skeleton& skeleton, std::int32_t joint) {
    JointRange range{static_cast<std::size_t>(joint), static_cast<std::size_t>(joint) + 1};
    while (range.end < skeleton.size() && skeleton.parents[range.end] >= joint) {
        ++range.end;
    }
    return range;
}

} // namespace diorama

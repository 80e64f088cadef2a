#include "assets/gltf/clips.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <ranges>
#include <set>

namespace diorama::gltf {
namespace {

/// Mixing two rotations that are this far apart as plain numbers is off by less than a fiftieth of a degree.
constexpr float kWidestTurn = glm::radians(20.0f);

constexpr std::size_t kMostClipNumbers = 200'000'000;

struct Track {
    /// One for each lane.
    std::vector<std::uint32_t> slots;
    bool isRotation = false;

    /// Row by row, as in a TrackSet.
    std::vector<float> numbers;

    /// In doubles, where the square of no float overflows.
    glm::quat rotationAt(std::size_t key) const {
        return glm::quat(glm::normalize(
            glm::dquat(numbers[key * 4 + 3], numbers[key * 4], numbers[key * 4 + 1], numbers[key * 4 + 2])));
    }
};

struct Tracks {
    std::vector<float> times;
    std::vector<Track> tracks;
};

Interpolation interpolationOf(const std::string& name) {
    if (name == "STEP") {
        return Interpolation::Step;
    }
    return name == "CUBICSPLINE" ? Interpolation::Cubic : Interpolation::Linear;
}

/// None for what is no part of a pose.
std::vector<std::uint32_t> slotsOf(const std::string& path, std::size_t joint, const NodeOrder& order,
                                   const Skeleton& skeleton) {
    std::vector<std::uint32_t> slots;
    for (std::size_t weight = order.firstWeights[joint];
         path == "weights" && weight < order.firstWeights[joint + 1]; ++weight) {
        slots.push_back(static_cast<std::uint32_t>(skeleton.slot(kWeightLane, weight)));
    }

    for (const auto& [name, first, end] : {std::tuple("translation", kPositionLane, kRotationLane),
                                           {"rotation", kRotationLane, kScaleLane},
                                           {"scale", kScaleLane, kWeightLane}}) {
        for (std::size_t lane = first; path == name && lane < end; ++lane) {
            slots.push_back(static_cast<std::uint32_t>(skeleton.slot(lane, joint)));
        }
    }
    return slots;
}

/// Appends the value at a part of the way from one key to the next.
void addKey(const Track& track, std::size_t key, float part, std::vector<float>& out) {
    const std::size_t lanes = track.slots.size();
    const std::size_t next = std::min(key + 1, track.numbers.size() / lanes - 1);

    if (!track.isRotation) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            out.push_back(
                std::lerp(track.numbers[key * lanes + lane], track.numbers[next * lanes + lane], part));
        }
        return;
    }

    const glm::quat turn = glm::slerp(track.rotationAt(key), track.rotationAt(next), part);
    glm::vec4 numbers(turn.x, turn.y, turn.z, turn.w);

    // Of its two signs, the one on the last key's side goes the short way round.
    if (!out.empty() && glm::dot(numbers, {out.end()[-4], out.end()[-3], out.end()[-2], out.end()[-1]}) < 0) {
        numbers = -numbers;
    }
    out.insert(out.end(), {numbers.x, numbers.y, numbers.z, numbers.w});
}

/// By the times themselves, since many exporters give each track an accessor of its own with the same ones.
using Groups = std::map<std::pair<Interpolation, std::vector<float>>, std::vector<Track>>;

Track resampled(const Track& track, const std::vector<float>& from, const std::vector<float>& to) {
    Track result{track.slots, track.isRotation};
    std::size_t key = 0;
    for (const float time : to) {
        while (key + 1 < from.size() && from[key + 1] <= time) {
            ++key;
        }
        const bool isBetween = time > from[key] && key + 1 < from.size();
        addKey(track, key, isBetween ? (time - from[key]) / (from[key + 1] - from[key]) : 0, result.numbers);
    }
    return result;
}

/// Gives linear tracks each other's key times, which leaves their curves as they are and lets one loop play
/// them all.
void shareKeyTimes(Groups& groups) {
    constexpr std::size_t kMostGrowth = 8;
    constexpr std::size_t kMostNumbers = 4'000'000;

    // Two keys at one time are a jump, which would be lost.
    const auto canShare = [](const Groups::value_type& group) {
        const auto& [interpolation, times] = group.first;
        return interpolation == Interpolation::Linear && std::ranges::adjacent_find(times) == times.end();
    };

    std::set<float> all;
    std::size_t lanes = 0;
    std::size_t numbers = 0;
    for (const auto& [key, tracks] : groups | std::views::filter(canShare)) {
        all.insert(key.second.begin(), key.second.end());
        for (const Track& track : tracks) {
            lanes += track.slots.size();
            numbers += track.numbers.size();
        }
    }
    if (const std::size_t shared = all.size() * lanes;
        shared == numbers || shared > std::min(kMostGrowth * numbers, kMostNumbers)) {
        return;
    }

    const std::vector<float> times(all.begin(), all.end());
    std::vector<Track> sharing;
    for (const auto& [key, tracks] : groups | std::views::filter(canShare)) {
        for (const Track& track : tracks) {
            sharing.push_back(resampled(track, key.second, times));
        }
    }
    std::erase_if(groups, canShare);
    groups[{Interpolation::Linear, times}] = std::move(sharing);
}

/// Adds keys wherever a rotation turns far, so that playing needs no slerp.
Tracks withCloseRotations(const Tracks& sparse) {
    Tracks dense;
    for (const Track& track : sparse.tracks) {
        dense.tracks.push_back({track.slots});
    }

    for (std::size_t key = 0; key < sparse.times.size(); ++key) {
        const std::size_t next = std::min(key + 1, sparse.times.size() - 1);
        float widest = 0;
        for (const Track& track : sparse.tracks) {
            widest = track.isRotation
                         ? std::max(widest, 2 * std::acos(std::min(std::abs(glm::dot(track.rotationAt(key),
                                                                                     track.rotationAt(next))),
                                                                   1.0f)))
                         : widest;
        }

        const int steps = 1 + static_cast<int>(widest / kWidestTurn);
        for (int step = 0; step < steps; ++step) {
            const float part = static_cast<float>(step) / static_cast<float>(steps);
            dense.times.push_back(std::lerp(sparse.times[key], sparse.times[next], part));
            for (std::size_t i = 0; i < sparse.tracks.size(); ++i) {
                addKey(sparse.tracks[i], key, part, dense.tracks[i].numbers);
            }
        }
    }
    return dense;
}

TrackSet packed(const Tracks& source, Interpolation interpolation) {
    std::map<std::uint32_t, std::pair<const Track*, std::size_t>> columns;
    for (const Track& track : source.tracks) {
        for (std::size_t lane = 0; lane < track.slots.size(); ++lane) {
            columns[track.slots[lane]] = {&track, lane};
        }
    }

    TrackSet set{.interpolation = interpolation, .times = source.times, .width = columns.size()};
    const std::size_t rows = source.times.size() * (interpolation == Interpolation::Cubic ? 3 : 1);
    set.rows.resize(rows * set.width);

    std::size_t column = 0;
    for (const auto& [slot, origin] : columns) {
        if (set.runs.empty() || set.runs.back().first + set.runs.back().count != slot) {
            set.runs.push_back({slot});
        }
        ++set.runs.back().count;

        for (std::size_t row = 0; row < rows; ++row) {
            set.rows[row * set.width + column] =
                origin.first->numbers[row * origin.first->slots.size() + origin.second];
        }
        ++column;
    }
    return set;
}

Clip readClip(const tinygltf::Model& file, const tinygltf::Animation& animation, const NodeOrder& order,
              const Skeleton& skeleton) {
    Groups groups;
    std::size_t total = 0;

    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const int joint =
            channel.target_node < 0 ? -1 : checkedItem(order.jointOfNode, channel.target_node, "node");
        Track track{joint < 0 ? std::vector<std::uint32_t>()
                              : slotsOf(channel.target_path, joint, order, skeleton),
                    channel.target_path == "rotation"};
        if (track.slots.empty()) {
            continue;
        }

        const tinygltf::AnimationSampler& sampler =
            checkedItem(animation.samplers, channel.sampler, "sampler");
        const Interpolation interpolation = interpolationOf(sampler.interpolation);
        std::vector<float> times = readNumbers(file, sampler.input, 1);
        track.numbers =
            readNumbers(file, sampler.output, channel.target_path == "weights" ? 1 : track.slots.size());

        if (times.empty() || !std::ranges::is_sorted(times) ||
            track.numbers.size() !=
                times.size() * track.slots.size() * (interpolation == Interpolation::Cubic ? 3 : 1)) {
            throw Damaged(fmt::format(
                "the keys of a track of the clip '{}' are out of order, or do not match their values",
                animation.name));
        }
        if (total += track.numbers.size(); total > kMostClipNumbers) {
            throw Damaged(
                fmt::format("the clip '{}' has more than {} numbers", animation.name, kMostClipNumbers));
        }
        groups[{interpolation, std::move(times)}].push_back(std::move(track));
    }

    shareKeyTimes(groups);
    Clip clip{animation.name};
    for (auto& [key, tracks] : groups) {
        const Tracks group{key.second, std::move(tracks)};
        clip.sets.push_back(key.first == Interpolation::Linear ? packed(withCloseRotations(group), key.first)
                                                               : packed(group, key.first));
        clip.duration = std::max(clip.duration, group.times.back());
    }
    return clip;
}

} // namespace

std::vector<Clip> readClips(const tinygltf::Model& file, const NodeOrder& order, const Skeleton& skeleton) {
    std::vector<Clip> clips;
    for (const tinygltf::Animation& animation : file.animations) {
        Clip clip = readClip(file, animation, order, skeleton);
        if (clip.name.empty() || std::ranges::count(clips, clip.name, &Clip::name) > 0) {
            clip.name = std::to_string(clips.size());
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

} // namespace diorama::gltf

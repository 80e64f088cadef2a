#include "assets/tracks.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace diorama {
namespace {

/// Mixing two rotations that are this far apart as plain numbers is off by less than a fiftieth of a degree.
constexpr float kWidestTurn = glm::radians(20.0f);

/// A track without its times.
struct Curve {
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

struct Curves {
    std::vector<float> times;
    std::vector<Curve> curves;
};

/// Appends the value at a part of the way from one key to the next.
void addKey(const Curve& curve, std::size_t key, float part, std::vector<float>& out) {
    const std::size_t lanes = curve.slots.size();
    const std::size_t next = std::min(key + 1, curve.numbers.size() / lanes - 1);

    if (!curve.isRotation) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            out.push_back(
                std::lerp(curve.numbers[key * lanes + lane], curve.numbers[next * lanes + lane], part));
        }
        return;
    }

    glm::vec4 numbers = xyzwOf(glm::slerp(curve.rotationAt(key), curve.rotationAt(next), part));

    // Of its two signs, the one on the last key's side goes the short way round.
    if (!out.empty() && glm::dot(numbers, {out.end()[-4], out.end()[-3], out.end()[-2], out.end()[-1]}) < 0) {
        numbers = -numbers;
    }
    out.insert(out.end(), {numbers.x, numbers.y, numbers.z, numbers.w});
}

/// By the times themselves, since many exporters give each track an accessor of its own with the same ones.
using Groups = std::map<std::pair<Interpolation, std::vector<float>>, std::vector<Curve>>;

Curve resampled(const Curve& curve, const std::vector<float>& from, const std::vector<float>& to) {
    Curve result{curve.slots, curve.isRotation};
    std::size_t key = 0;
    for (const float time : to) {
        while (key + 1 < from.size() && from[key + 1] <= time) {
            ++key;
        }
        const bool isBetween = time > from[key] && key + 1 < from.size();
        addKey(curve, key, isBetween ? (time - from[key]) / (from[key + 1] - from[key]) : 0, result.numbers);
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
    for (const auto& [key, curves] : groups | std::views::filter(canShare)) {
        all.insert(key.second.begin(), key.second.end());
        for (const Curve& curve : curves) {
            lanes += curve.slots.size();
            numbers += curve.numbers.size();
        }
    }
    if (const std::size_t shared = all.size() * lanes;
        shared == numbers || shared > std::min(kMostGrowth * numbers, kMostNumbers)) {
        return;
    }

    const std::vector<float> times(all.begin(), all.end());
    std::vector<Curve> sharing;
    for (const auto& [key, curves] : groups | std::views::filter(canShare)) {
        for (const Curve& curve : curves) {
            sharing.push_back(resampled(curve, key.second, times));
        }
    }
    std::erase_if(groups, canShare);
    groups[{Interpolation::Linear, times}] = std::move(sharing);
}

/// Adds keys wherever a rotation turns far, so that playing needs no slerp.
Curves withCloseRotations(const Curves& sparse) {
    Curves dense;
    for (const Curve& curve : sparse.curves) {
        dense.curves.push_back({curve.slots});
    }

    for (std::size_t key = 0; key < sparse.times.size(); ++key) {
        const std::size_t next = std::min(key + 1, sparse.times.size() - 1);
        float widest = 0;
        for (const Curve& curve : sparse.curves) {
            if (curve.isRotation) {
                const float cosine = std::abs(glm::dot(curve.rotationAt(key), curve.rotationAt(next)));
                widest = std::max(widest, 2 * std::acos(std::min(cosine, 1.0f)));
            }
        }

        const int steps = 1 + static_cast<int>(widest / kWidestTurn);
        for (int step = 0; step < steps; ++step) {
            const float part = static_cast<float>(step) / static_cast<float>(steps);
            dense.times.push_back(std::lerp(sparse.times[key], sparse.times[next], part));
            for (std::size_t i = 0; i < sparse.curves.size(); ++i) {
                addKey(sparse.curves[i], key, part, dense.curves[i].numbers);
            }
        }
    }
    return dense;
}

TrackSet packed(const Curves& source, Interpolation interpolation) {
    std::map<std::uint32_t, std::pair<const Curve*, std::size_t>> columns;
    for (const Curve& curve : source.curves) {
        for (std::size_t lane = 0; lane < curve.slots.size(); ++lane) {
            columns[curve.slots[lane]] = {&curve, lane};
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

/// The first lane of each property, and at the end that of the weights.
constexpr std::array kFirstLanes{kPositionLane, kRotationLane, kScaleLane, kWeightLane};

void unpackSet(const TrackSet& set, const Skeleton& skeleton, std::vector<Track>& out) {
    std::vector<int> columns(skeleton.restPose.size(), -1);
    int column = 0;
    for (const TrackSet::Run& run : set.runs) {
        for (std::uint32_t slot = run.first; slot < run.first + run.count; ++slot) {
            columns[slot] = column++;
        }
    }

    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        for (const Track::Property property : {Track::Property::Position, Track::Property::Rotation,
                                               Track::Property::Scale, Track::Property::Weights}) {
            const std::vector<std::uint32_t> slots = slotsOf(joint, property, skeleton);
            if (slots.empty() || columns[slots.front()] < 0) {
                continue;
            }

            Track& track = out.emplace_back(Track{joint, property, set.interpolation, set.times});
            for (std::size_t row = 0; row < set.rows.size(); row += set.width) {
                for (const std::uint32_t slot : slots) {
                    track.numbers.push_back(set.rows[row + columns[slot]]);
                }
            }
        }
    }
}

} // namespace

std::vector<std::uint32_t> slotsOf(std::size_t joint, Track::Property property, const Skeleton& skeleton) {
    std::vector<std::uint32_t> slots;
    if (property == Track::Property::Weights) {
        for (std::size_t weight = skeleton.firstWeights[joint]; weight < skeleton.firstWeights[joint + 1];
             ++weight) {
            slots.push_back(static_cast<std::uint32_t>(skeleton.slot(kWeightLane, weight)));
        }
        return slots;
    }

    const auto index = static_cast<std::size_t>(property);
    for (std::size_t lane = kFirstLanes.at(index); lane < kFirstLanes.at(index + 1); ++lane) {
        slots.push_back(static_cast<std::uint32_t>(skeleton.slot(lane, joint)));
    }
    return slots;
}

Clip packClip(std::string name, std::vector<Track> tracks, const Skeleton& skeleton) {
    Groups groups;
    for (Track& track : tracks) {
        groups[{track.interpolation, std::move(track.times)}].push_back(
            {slotsOf(track.node, track.property, skeleton), track.property == Track::Property::Rotation,
             std::move(track.numbers)});
    }
    shareKeyTimes(groups);

    Clip clip{std::move(name)};
    for (auto& [key, curves] : groups) {
        const Curves group{key.second, std::move(curves)};
        clip.sets.push_back(key.first == Interpolation::Linear ? packed(withCloseRotations(group), key.first)
                                                               : packed(group, key.first));
        clip.duration = std::max(clip.duration, group.times.back());
    }
    return clip;
}

std::vector<Track> unpackClip(const Clip& clip, const Skeleton& skeleton) {
    std::vector<Track> tracks;
    for (const TrackSet& set : clip.sets) {
        unpackSet(set, skeleton, tracks);
    }
    return tracks;
}

} // namespace diorama

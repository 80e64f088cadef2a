#include "assets/gltf/write/clip_writer.h"

#include "assets/gltf/names.h"
#include <algorithm>
#include <set>

namespace diorama::gltf {
namespace {

/// Leaves out each key that is the same as both of its neighbours.
void dropRepeatedKeys(Track& track) {
    const std::size_t width = track.width();
    const auto rowAt = [&](std::size_t key) { return std::span(track.numbers).subspan(key * width, width); };

    std::vector<float> times;
    std::vector<float> numbers;
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (key == 0 || key + 1 == track.times.size() || !std::ranges::equal(rowAt(key), rowAt(key - 1)) ||
            !std::ranges::equal(rowAt(key), rowAt(key + 1))) {
            times.push_back(track.times[key]);
            std::ranges::copy(rowAt(key), std::back_inserter(numbers));
        }
    }
    track.times = std::move(times);
    track.numbers = std::move(numbers);
}

void normaliseRotations(Track& track) {
    // A cubic key's value lies between its tangents.
    for (std::size_t at = track.rowsPerKey() / 2 * 4; at < track.numbers.size();
         at += track.rowsPerKey() * 4) {
        const std::span four = std::span(track.numbers).subspan(at, 4);
        const glm::vec4 unit = xyzwOf(glm::normalize(quatOf({four[0], four[1], four[2], four[3]})));
        std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, four.begin());
    }
}

/// As glTF wants it.
Track conforming(Track track) {
    if (track.interpolation == Interpolation::Cubic && track.times.size() == 1) {
        const auto width = static_cast<std::ptrdiff_t>(track.width());
        track.numbers = std::vector(track.numbers.begin() + width, track.numbers.end() - width);
        track.interpolation = Interpolation::Step;
    }

    // Two keys at one time are a jump, and come a moment apart.
    float earliest = 0;
    for (float& time : track.times) {
        time = std::max(time, earliest);
        earliest = std::nextafter(time, INFINITY);
    }

    if (track.interpolation != Interpolation::Cubic) {
        dropRepeatedKeys(track);
    }
    if (track.property == Track::Property::Rotation) {
        normaliseRotations(track);
    }
    return track;
}

} // namespace

void addClip(const RawClip& clip, Output& output) {
    Json animation{{"name", clip.name}};
    std::map<Json, std::size_t> samplers;
    std::set<std::pair<std::size_t, Track::Property>> targets;

    for (const Track& given : clip.tracks) {
        if (!targets.emplace(given.node, given.property).second) {
            continue;
        }

        const Track track = conforming(given);
        const std::size_t lanes = track.property == Track::Property::Weights ? 1 : track.width();
        const Json sampler{
            {"input", output.addFloats(track.times, 1, ViewTarget::Other, true)},
            {"output", output.addFloats(track.numbers, lanes, ViewTarget::Other)},
            {"interpolation", kInterpolationNames.at(static_cast<std::size_t>(track.interpolation))}};

        const auto [known, isNew] = samplers.try_emplace(sampler, samplers.size());
        if (isNew) {
            animation["samplers"].push_back(sampler);
        }
        animation["channels"].push_back(
            {{"sampler", known->second},
             {"target",
              {{"node", track.node}, {"path", kTrackPaths.at(static_cast<std::size_t>(track.property))}}}});
    }

    if (!clip.tracks.empty()) {
        output.add("animations", std::move(animation));
    }
}

} // namespace diorama::gltf

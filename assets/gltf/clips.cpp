#include "assets/gltf/clips.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/names.h"
#include "assets/tracks.h"
#include <algorithm>

namespace diorama::gltf {
namespace {

Interpolation interpolationOf(std::string_view name) {
    const auto known = std::ranges::find(kInterpolationNames, name) - kInterpolationNames.begin();
    return known < std::ssize(kInterpolationNames) ? static_cast<Interpolation>(known)
                                                   : Interpolation::Linear;
}

Clip readClip(const tinygltf::Model& file, const tinygltf::Animation& animation, const NodeOrder& order,
              const Skeleton& skeleton) {
    std::vector<Track> tracks;
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const int joint =
            channel.target_node < 0 ? -1 : checkedItem(order.jointOfNode, channel.target_node, "node");
        const auto path = std::ranges::find(kTrackPaths, channel.target_path) - kTrackPaths.begin();
        if (joint < 0 || path == std::ssize(kTrackPaths)) {
            continue;
        }

        Track track{static_cast<std::size_t>(joint), static_cast<Track::Property>(path)};
        const std::size_t width = slotsOf(track.node, track.property, skeleton).size();
        if (width == 0) {
            continue;
        }

        const tinygltf::AnimationSampler& sampler =
            checkedItem(animation.samplers, channel.sampler, "sampler");
        track.interpolation = interpolationOf(sampler.interpolation);
        track.times = readNumbers(file, sampler.input, 1);
        track.numbers =
            readNumbers(file, sampler.output, track.property == Track::Property::Weights ? 1 : width);

        if (track.times.empty() || !std::ranges::is_sorted(track.times) ||
            track.numbers.size() != track.times.size() * width * track.rowsPerKey()) {
            throw Damaged(fmt::format(
                "the keys of a track of the clip '{}' are out of order, or do not match their values",
                animation.name));
        }
        tracks.push_back(std::move(track));
    }
    return packClip(animation.name, std::move(tracks), skeleton);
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

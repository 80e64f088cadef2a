#include "assets/convert/clips.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <utility>

namespace diorama::convert {
namespace {

/// A turn about a pivot moves a node on an arc, which needs more keys than the file has.
constexpr double kPivotKeysPerSecond = 60;
constexpr double kMostPivotKeys = 100'000;

glm::vec3 blendKeys(const aiVector3D& from, const aiVector3D& to, float share) {
    return toGlm(from) + toGlm(to - from) * share;
}

glm::quat blendKeys(const aiQuaternion& from, const aiQuaternion& to, float share) {
    return from == to ? toGlm(from) : glm::slerp(toGlm(from), toGlm(to), share);
}

float blendKeys(float from, float to, float share) {
    return std::lerp(from, to, share);
}

template <class Key, class Value>
Value sampleKeys(std::span<const Key> keys, double tick, const Value& fallback) {
    if (keys.empty()) {
        return fallback;
    }

    const auto after = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
    const Key& from = after == keys.begin() ? *after : after[-1];
    const Key& to = after == keys.end() ? from : *after;
    const double span = to.mTime - from.mTime;
    return blendKeys(from.mValue, to.mValue, span > 0 ? static_cast<float>((tick - from.mTime) / span) : 0);
}

Trs sampleChannel(const aiNodeAnim& channel, double tick, const Trs& rest) {
    return {sampleKeys<aiVectorKey>({channel.mPositionKeys, channel.mNumPositionKeys}, tick, rest.position),
            sampleKeys<aiQuatKey>({channel.mRotationKeys, channel.mNumRotationKeys}, tick, rest.rotation),
            sampleKeys<aiVectorKey>({channel.mScalingKeys, channel.mNumScalingKeys}, tick, rest.scale)};
}

void gatherTicks(const aiNodeAnim& channel, std::set<double>& ticks) {
    const auto gather = [&](const auto* keys, unsigned count) {
        for (const auto& key : std::span(keys, count)) {
            ticks.insert(std::max(0.0, key.mTime));
        }
    };
    gather(channel.mPositionKeys, channel.mNumPositionKeys);
    gather(channel.mRotationKeys, channel.mNumRotationKeys);
    gather(channel.mScalingKeys, channel.mNumScalingKeys);
}

struct WeightKey {
    // Named as Assimp's keys have them.
    double mTime;
    float mValue;
};

class ClipConverter {
public:
    ClipConverter(const aiAnimation& animation, const NodeTree& tree)
        : animation_(animation), tree_(tree),
          ticksPerSecond_(animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25) {
        for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
            channels_[channel->mNodeName.C_Str()] = channel;
        }
    }

    std::vector<Track> convert(const RawModel& model) && {
        for (std::size_t node = 0; node < tree_.nodes().size(); ++node) {
            addMotion(node);
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation_.mMorphMeshChannels, animation_.mNumMorphMeshChannels)) {
            addMorphs(*channel, model);
        }
        return std::move(tracks_);
    }

private:
    const aiNodeAnim* channelOf(const aiNode& node) const {
        const auto found = channels_.find(node.mName.C_Str());
        return found != channels_.end() ? found->second : nullptr;
    }

    void addMotion(std::size_t index) {
        const SourceNode& node = tree_.nodes()[index];
        if (std::cmp_not_equal(tree_.find(node.node->mName.C_Str()), index)) {
            return;
        }

        // A channel of the node itself stands for all of its pivots too.
        std::set<double> ticks;
        if (const aiNodeAnim* own = channelOf(*node.node)) {
            gatherTicks(*own, ticks);
            const glm::quat correction = postRotationCorrectionOf(node);
            addPoses(index, std::move(ticks), [&](double tick) {
                Trs pose = sampleChannel(*own, tick, node.rest);
                pose.rotation *= correction;
                return pose;
            });
            return;
        }

        for (const aiNode* pivot : node.pivots) {
            if (const aiNodeAnim* channel = channelOf(*pivot)) {
                gatherTicks(*channel, ticks);
            }
        }
        fillInTicks(ticks);
        addPoses(index, std::move(ticks), [&](double tick) { return poseOfPivots(node, tick); });
    }

    /// An FBX post-rotation is to be undone. Assimp does so at rest, but in a clip it applies it.
    static glm::quat postRotationCorrectionOf(const SourceNode& node) {
        const auto post = std::ranges::find_if(
            node.pivots, [](const aiNode* pivot) { return pivotKindOf(*pivot) == "PostRotation"; });
        const glm::quat undo =
            post != node.pivots.end() ? glm::quat_cast(toGlm((*post)->mTransformation)) : Trs().rotation;
        return undo * undo;
    }

    void fillInTicks(std::set<double>& ticks) const {
        const double end = ticks.empty() ? 0 : *ticks.rbegin();
        const double count = std::min(std::ceil(end / ticksPerSecond_ * kPivotKeysPerSecond), kMostPivotKeys);
        for (int key = 1; key < count; ++key) {
            ticks.insert(end * key / count);
        }
    }

    Trs poseOfPivots(const SourceNode& node, double tick) const {
        glm::mat4 matrix(1);
        for (const aiNode* pivot : node.pivots) {
            const aiNodeAnim* channel = channelOf(*pivot);
            matrix *= channel != nullptr ? sampleChannel(*channel, tick, {}).matrix()
                                         : toGlm(pivot->mTransformation);
        }
        return Trs::fromMatrix(matrix);
    }

    void addPoses(std::size_t node, std::set<double> ticks, const std::function<Trs(double)>& poseAt) {
        if (ticks.empty()) {
            return;
        }

        std::array<Track, 3> tracks{Track{node, Track::Property::Position},
                                    Track{node, Track::Property::Rotation},
                                    Track{node, Track::Property::Scale}};
        const auto addKey = [](Track& track, float time, const auto& vector) {
            track.times.push_back(time);
            for (int lane = 0; lane < vector.length(); ++lane) {
                track.numbers.push_back(vector[lane]);
            }
        };

        for (const auto& [time, tick] : timesOf(std::move(ticks))) {
            const Trs pose = tree_.convert(node, poseAt(tick));
            addKey(tracks[0], time, pose.position);
            addKey(tracks[1], time, xyzwOf(pose.rotation));
            addKey(tracks[2], time, pose.scale);
        }
        std::ranges::move(tracks, std::back_inserter(tracks_));
    }

    void addMorphs(const aiMeshMorphAnim& channel, const RawModel& model) {
        // From FBX, the node's name is followed by a star and the number of its mesh.
        const std::string name = channel.mName.C_Str();
        const int node = tree_.find(name.substr(0, name.rfind('*')), true);
        if (node < 0 || model.nodes[node].weights.empty() || channel.mNumKeys == 0) {
            return;
        }

        // A key has only the targets that were keyed at that time.
        std::vector<std::vector<WeightKey>> curves(model.nodes[node].weights.size());
        std::set<double> ticks;
        for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
            ticks.insert(std::max(0.0, key.mTime));
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] < curves.size()) {
                    curves[key.mValues[i]].push_back({key.mTime, static_cast<float>(key.mWeights[i])});
                }
            }
        }

        Track& track = tracks_.emplace_back(Track{static_cast<std::size_t>(node), Track::Property::Weights});
        for (const auto& [time, tick] : timesOf(std::move(ticks))) {
            track.times.push_back(time);
            for (const std::vector<WeightKey>& curve : curves) {
                track.numbers.push_back(sampleKeys<WeightKey>(curve, tick, 0.0f));
            }
        }
    }

    /// By their seconds, and with the clip's end, which may come after its last key.
    std::map<float, double> timesOf(std::set<double> ticks) const {
        ticks.insert(std::max(0.0, animation_.mDuration));

        std::map<float, double> times;
        for (const double tick : ticks) {
            times.emplace(static_cast<float>(tick / ticksPerSecond_), tick);
        }
        return times;
    }

    const aiAnimation& animation_;
    const NodeTree& tree_;
    double ticksPerSecond_;
    std::map<std::string, const aiNodeAnim*> channels_;
    std::vector<Track> tracks_;
};

/// Whether an exporter or Assimp has made it up. Then the file's name says more.
bool isStockName(std::string_view name) {
    return name.empty() || name == "mixamo.com" || name == "Take 001" || name.starts_with("combinedAnim_");
}

/// Blender's FBX names each clip "Armature|Walk", where its glTF says "Walk".
void dropSharedOwner(std::vector<RawClip>& clips) {
    const std::string owner =
        clips.empty() ? "" : clips.front().name.substr(0, clips.front().name.find('|') + 1);
    if (std::ranges::all_of(clips, [&](const RawClip& clip) { return clip.name.starts_with(owner); })) {
        for (RawClip& clip : clips) {
            clip.name.erase(0, owner.size());
        }
    }
}

/// Collada has an animation for each thing that moves, and they are all meant to play together.
void joinIfSeparate(std::vector<RawClip>& clips) {
    std::map<std::pair<std::size_t, Track::Property>, int> uses;
    for (const RawClip& clip : clips) {
        for (const Track& track : clip.tracks) {
            if (++uses[{track.node, track.property}] > 1) {
                return;
            }
        }
    }

    for (; clips.size() > 1; clips.pop_back()) {
        std::ranges::move(clips.back().tracks, std::back_inserter(clips.front().tracks));
        clips.front().name.clear();
    }
}

/// Collada has an object wherever it stood when it was exported, so it is put at the start of its motion.
/// Bones keep the pose that they were bound in.
void restAtFirstKeys(const RawClip& clip, RawModel& model) {
    std::set<std::size_t> bones;
    for (const RawSkin& skin : model.skins) {
        std::ranges::transform(skin, std::inserter(bones, bones.end()), &Skeleton::Binding::joint);
    }

    for (const Track& track : clip.tracks) {
        if (bones.contains(track.node)) {
            continue;
        }

        Trs& pose = model.nodes[track.node].pose;
        if (track.property == Track::Property::Position) {
            pose.position = glm::make_vec3(track.numbers.data());
        } else if (track.property == Track::Property::Rotation) {
            pose.rotation = quatOf(glm::make_vec4(track.numbers.data()));
        } else if (track.property == Track::Property::Scale) {
            pose.scale = glm::make_vec3(track.numbers.data());
        }
    }
}

} // namespace

void addClips(const Source& source, const NodeTree& tree, RawModel& model) {
    for (const aiAnimation* animation : std::span(source.scene.mAnimations, source.scene.mNumAnimations)) {
        if (std::vector<Track> tracks = ClipConverter(*animation, tree).convert(model); !tracks.empty()) {
            model.clips.push_back({animation->mName.C_Str(), std::move(tracks)});
        }
    }

    if (source.is(".dae")) {
        joinIfSeparate(model.clips);
    }
    if (source.is(".dae") && model.clips.size() == 1) {
        restAtFirstKeys(model.clips.front(), model);
    }
    // Blender's Collada names a clip after what it moves.
    dropSharedOwner(model.clips);
    if (model.clips.size() == 1 &&
        (isStockName(model.clips.front().name) || (source.isFromBlender && source.is(".dae")))) {
        model.clips.front().name = source.file.stem().string();
    }
}

} // namespace diorama::convert

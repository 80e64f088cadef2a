#include "engine/animation/retarget.h"

#include "assets/tracks.h"
#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <span>

namespace diorama {
namespace {

/// Without a namespace such as "mixamorig:", which differs from one download to the next.
std::string_view bareName(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

/// For each of the source's joints the target's of that name, or -1. Where a bone and a mesh share a name,
/// each is paired with its like.
std::vector<int> matchJoints(const Model& source, const Model& target) {
    std::multimap<std::string_view, int> unmatched;
    for (int joint = 0; joint < std::ssize(target.nodes); ++joint) {
        unmatched.emplace(bareName(target.skeleton.names[joint]), joint);
    }
    unmatched.erase("");

    std::vector<int> matches(source.nodes.size(), -1);
    for (std::size_t joint = 0; joint < matches.size(); ++joint) {
        const auto [first, end] = unmatched.equal_range(bareName(source.skeleton.names[joint]));
        const auto best = std::ranges::max_element(first, end, {}, [&](const auto& other) {
            return std::pair(target.skeleton.names[other.second] == source.skeleton.names[joint],
                             !target.nodes[other.second].piece == !source.nodes[joint].piece);
        });
        if (best != end) {
            matches[joint] = best->second;
            unmatched.erase(best);
        }
    }
    return matches;
}

/// Of the node above a joint, at rest and within the model.
Trs parentPlacementOf(const Model& model, std::size_t joint) {
    const std::int32_t parent = model.skeleton.parents[joint];
    return parent < 0 ? Trs() : Trs::fromMatrix(model.nodes[parent].placement);
}

float meanScaleOf(const Trs& pose) {
    return glm::dot(glm::abs(pose.scale), glm::vec3(1)) / 3;
}

template <glm::length_t N, class Change>
void changeRows(Track& track, Change change) {
    for (std::size_t at = 0; at < track.numbers.size(); at += N) {
        glm::vec<N, float> row;
        std::copy_n(&track.numbers[at], N, glm::value_ptr(row));
        row = change(row);
        std::copy_n(glm::value_ptr(row), N, &track.numbers[at]);
    }
}

class Retargeter {
public:
    Retargeter(const Model& source, const Model& target)
        : source_(source), target_(target), matches_(matchJoints(source, target)),
          isBone_(target.nodes.size()), sizeRatio_(measureSizeRatio()) {
        for (const Skeleton::Binding& binding : target.skeleton.bindings) {
            isBone_[binding.joint] = true;
        }
    }

    bool matchesAny() const {
        return std::ranges::any_of(matches_, [](int match) { return match >= 0; });
    }

    Clip fit(const Clip& clip) const {
        std::vector<Track> given = unpackClip(clip, source_.skeleton);
        const std::vector<Role> roles = rolesIn(given);
        addRestRotations(roles, given);

        std::vector<Track> fitted;
        for (Track& track : given) {
            if (fitTrack(track, roles[track.node])) {
                track.node = matches_[track.node];
                fitted.push_back(std::move(track));
            }
        }

        Clip result = packClip(clip.name, std::move(fitted), target_.skeleton);
        result.duration = clip.duration;
        return result;
    }

private:
    enum class Role : std::uint8_t {
        /// It stays as the target has it, as the node above a skeleton should.
        Untouched,

        /// It is the first to move, and what is above it may be turned differently in the two models.
        Top,
        Below
    };

    /// How much larger the target is: the median over the bones.
    float measureSizeRatio() const {
        const auto lengthOf = [](const Model& model, std::size_t joint) {
            const ModelNode& node = model.nodes[joint];
            return node.piece ? 0
                              : glm::distance(glm::vec3(node.placement[3]),
                                              parentPlacementOf(model, joint).position);
        };

        std::vector<float> ratios;
        for (std::size_t joint = 0; joint < matches_.size(); ++joint) {
            const std::int32_t parent = source_.skeleton.parents[joint];
            if (matches_[joint] >= 0 && parent >= 0 && matches_[parent] >= 0 &&
                std::min(lengthOf(source_, joint), lengthOf(target_, matches_[joint])) > 1e-5f) {
                ratios.push_back(lengthOf(target_, matches_[joint]) / lengthOf(source_, joint));
            }
        }
        std::ranges::sort(ratios);
        return ratios.empty() ? 1 : ratios[ratios.size() / 2];
    }

    bool staysAtRest(const Track& track) const {
        const std::vector<std::uint32_t> slots = slotsOf(track.node, track.property, source_.skeleton);
        const auto matchesRest = [&](float sign) {
            for (std::size_t at = 0; at < track.numbers.size(); ++at) {
                const bool isValue = at / slots.size() % track.rowsPerKey() == track.rowsPerKey() / 2;
                const float rest = isValue ? sign * source_.skeleton.restPose[slots[at % slots.size()]] : 0;
                if (std::abs(track.numbers[at] - rest) > 1e-4f * std::max(std::abs(rest), 1.0f)) {
                    return false;
                }
            }
            return true;
        };
        return matchesRest(1) || (track.property == Track::Property::Rotation && matchesRest(-1));
    }

    std::vector<Role> rolesIn(std::span<const Track> tracks) const {
        std::vector<Role> roles(matches_.size(), Role::Untouched);
        for (const Track& track : tracks) {
            if (const int match = matches_[track.node]; match >= 0 &&
                                                        track.property != Track::Property::Weights &&
                                                        (isBone_[match] || !staysAtRest(track))) {
                roles[track.node] = Role::Top;
            }
        }

        for (std::size_t joint = 0; joint < roles.size(); ++joint) {
            if (const std::int32_t parent = source_.skeleton.parents[joint];
                parent >= 0 && roles[parent] != Role::Untouched) {
                roles[joint] = Role::Below;
            }
        }
        return roles;
    }

    /// A file of clips often leaves out the keys of a joint that is held still, and has it at rest in that
    /// pose.
    void addRestRotations(std::span<const Role> roles, std::vector<Track>& tracks) const {
        std::vector<bool> turns(roles.size());
        for (const Track& track : tracks) {
            turns[track.node] = turns[track.node] || track.property == Track::Property::Rotation;
        }

        for (std::size_t joint = 0; joint < roles.size(); ++joint) {
            if (roles[joint] != Role::Untouched && !turns[joint]) {
                const glm::vec4 rest = xyzwOf(source_.skeleton.restOf(joint).rotation);
                tracks.push_back({joint,
                                  Track::Property::Rotation,
                                  Interpolation::Linear,
                                  {0},
                                  {rest.x, rest.y, rest.z, rest.w}});
            }
        }
    }

    /// False if the target is better off without it.
    bool fitTrack(Track& track, Role role) const {
        const int match = matches_[track.node];
        if (track.property == Track::Property::Weights) {
            return match >= 0 && target_.skeleton.weightCountOf(match) == track.width();
        }
        // Each format gives a mesh its own axes, so a sword on a hand stays as the target has it.
        if (match < 0 || role == Role::Untouched ||
            (role == Role::Below && target_.nodes[match].piece && staysAtRest(track))) {
            return false;
        }

        const Trs from = parentPlacementOf(source_, track.node);
        const Trs to = parentPlacementOf(target_, match);
        const glm::quat turn = role == Role::Top ? glm::inverse(to.rotation) * from.rotation : Trs().rotation;

        if (track.property == Track::Property::Rotation) {
            changeRows<4>(track, [&](const glm::vec4& row) { return xyzwOf(turn * quatOf(row)); });
            return true;
        }

        // A bone that does not stretch keeps the target's length.
        if (staysAtRest(track) && (role == Role::Below || track.property == Track::Property::Scale)) {
            return false;
        }

        if (track.property == Track::Property::Position) {
            const float factor = meanScaleOf(to) > 0 ? sizeRatio_ * meanScaleOf(from) / meanScaleOf(to) : 1;
            changeRows<3>(track, [&](const glm::vec3& row) { return turn * row * factor; });
        } else if (const glm::vec3 factor =
                       target_.skeleton.restOf(match).scale / source_.skeleton.restOf(track.node).scale;
                   std::isfinite(glm::length(factor))) {
            changeRows<3>(track, [&](const glm::vec3& row) { return row * factor; });
        }
        return true;
    }

    const Model& source_;
    const Model& target_;
    std::vector<int> matches_;

    /// By the target's joints, whether a skin follows it.
    std::vector<bool> isBone_;
    float sizeRatio_;
};

} // namespace

std::optional<std::vector<Clip>> retargetClips(const Model& source, const Model& target) {
    const Retargeter retargeter(source, target);
    if (!retargeter.matchesAny()) {
        return std::nullopt;
    }

    std::vector<Clip> clips;
    clips.reserve(source.clips.size());
    for (const Clip& clip : source.clips) {
        clips.push_back(retargeter.fit(clip));
    }
    return clips;
}

} // namespace diorama

#include "serialization/gltf/model_nodes.h"

#include <bit>
#include <span>

namespace diorama {
namespace {

/// Most props are one mesh at their own origin, which needs no node below the entity's.
bool isOnePlainNode(const ExportedEntity& entity) {
    const Model& model = *entity.model;
    return model.nodes.size() == 1 && model.nodes.front().local == glm::mat4(1) && entity.clips.empty() &&
           model.lights.empty() && model.skeleton.bindings.empty();
}

class ModelNodeWriter {
public:
    ModelNodeWriter(const ExportedEntity& entity, int root, RawModel& out)
        : entity_(entity), model_(*entity.model), root_(root), out_(out) {}

    ModelNodes write() && {
        addJoints();
        for (std::size_t part = 0; part < model_.parts.size(); ++part) {
            addPart(model_.parts[part], entity_.materials[part]);
        }
        if (entity_.hasModelLights) {
            for (const ModelLight& light : model_.lights) {
                out_.nodes[nodes_.ofJoints[light.joint]].light = light;
            }
        }
        return std::move(nodes_);
    }

private:
    /// What the parts of one glTF mesh have in common.
    struct MeshKey {
        int holder;

        /// The matrix within that node, in a form that can be ordered.
        std::array<float, 16> place;
        int skin;

        auto operator<=>(const MeshKey&) const = default;
    };

    void addJoints() {
        if (isOnePlainNode(entity_)) {
            nodes_.ofJoints = {root_};
            return;
        }

        // A skin may follow nodes that are outside the model's scene.
        const Skeleton& skeleton = model_.skeleton;
        for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
            const std::int32_t parent = skeleton.parents[joint];
            const bool isNeeded = model_.nodes[joint].isInScene || !skeleton.bindings.empty();
            nodes_.ofJoints.push_back(
                isNeeded ? out_.add({skeleton.names[joint], parent < 0 ? root_ : nodes_.ofJoints[parent],
                                     skeleton.restOf(joint)})
                         : -1);
        }
    }

    void addPart(const Part& part, const std::shared_ptr<const PbrMaterial>& material) {
        const Deformation* deformation = part.deformation.get();
        const int skin = deformation != nullptr && deformation->bindingCount > 0 ? skinOf(*deformation) : -1;

        MeshKey key{root_, std::bit_cast<std::array<float, 16>>(part.placement), skin};
        if (skin >= 0) {
            key.holder = nodes_.ofJoints[deformation->joint];
        } else if (part.joint >= 0) {
            key = {nodes_.ofJoints[part.joint], std::bit_cast<std::array<float, 16>>(part.onJoint), skin};
        }

        const int node = meshNodeFor(key);
        out_.nodes[node].primitives.push_back(
            {deformation != nullptr ? deformation->unposed : part.geometry, material});
        if (deformation != nullptr && !deformation->unposed->morphs.empty() &&
            out_.nodes[node].weights.empty()) {
            for (const std::uint32_t slot :
                 slotsOf(deformation->joint, Track::Property::Weights, model_.skeleton)) {
                out_.nodes[node].weights.push_back(model_.skeleton.restPose[slot]);
            }
            out_.nodes[node].morphNames = model_.nodes[deformation->joint].morphNames;
            nodes_.morphed.emplace(deformation->joint, node);
        }
    }

    int meshNodeFor(const MeshKey& key) {
        const auto& [holder, numbers, skin] = key;
        const auto [known, isNew] = meshNodes_.try_emplace(key, holder);
        if (!isNew) {
            return known->second;
        }

        if (const auto place = std::bit_cast<glm::mat4>(numbers);
            place != glm::mat4(1) || !out_.nodes[holder].primitives.empty()) {
            known->second = out_.add({out_.nodes[holder].name, holder, Trs::fromMatrix(place)});
        }
        out_.nodes[known->second].skin = skin;
        return known->second;
    }

    int skinOf(const Deformation& deformation) {
        const auto [known, isNew] =
            skins_.try_emplace(deformation.firstBinding, static_cast<int>(out_.skins.size()));
        if (isNew) {
            RawSkin& skin = out_.skins.emplace_back();
            for (const Skeleton::Binding& binding :
                 std::span(model_.skeleton.bindings)
                     .subspan(deformation.firstBinding, deformation.bindingCount)) {
                skin.push_back(
                    {static_cast<std::uint32_t>(nodes_.ofJoints[binding.joint]), binding.inverseBind});
            }
        }
        return known->second;
    }

    const ExportedEntity& entity_;
    const Model& model_;
    int root_;
    RawModel& out_;

    ModelNodes nodes_;
    std::map<MeshKey, int> meshNodes_;

    /// By their first binding.
    std::map<std::size_t, int> skins_;
};

} // namespace

ModelNodes addModelNodes(const ExportedEntity& entity, int node, RawModel& out) {
    return ModelNodeWriter(entity, node, out).write();
}

void addClipTracks(const Clip& clip, const Model& model, const ModelNodes& nodes, RawClip& out) {
    for (Track& track : unpackClip(clip, model.skeleton)) {
        if (track.property == Track::Property::Weights) {
            for (auto [each, end] = nodes.morphed.equal_range(track.node); each != end; ++each) {
                out.tracks.emplace_back(track).node = each->second;
            }
        } else if (const int node = nodes.ofJoints[track.node]; node >= 0) {
            out.tracks.emplace_back(std::move(track)).node = node;
        }
    }
}

} // namespace diorama

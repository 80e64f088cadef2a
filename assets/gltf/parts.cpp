#include "assets/gltf/parts.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/geometry.h"
#include "assets/gltf/values.h"
#include "assets/model_pose.h"

#include "assets/detail_levels.h"
#include "assets/gltf/names.h"
#include <glm/gtc/type_ptr.hpp>

namespace diorama::gltf {
namespace {

/// Each instance of each primitive counts.
constexpr std::size_t kMostParts = 1'000'000;

void checkPartCount(std::size_t count) {
    if (count > kMostParts) {
        throw Damaged(fmt::format("it has more than {} meshes and instances", kMostParts));
    }
}

std::vector<glm::mat4> instancesOf(const tinygltf::Model& file, const tinygltf::Node& node) {
    const tinygltf::Value attributes =
        memberOf(extensionOf(node.extensions, kInstancingExtension), "attributes");
    const auto read = [&](const char* name) {
        const int accessor = indexIn(attributes, name);
        return accessor >= 0 ? readVectors(file, accessor) : std::vector<glm::vec4>();
    };
    const std::vector<glm::vec4> positions = read("TRANSLATION");
    const std::vector<glm::vec4> rotations = read("ROTATION");
    const std::vector<glm::vec4> scales = read("SCALE");

    const std::size_t count = std::max({positions.size(), rotations.size(), scales.size(), std::size_t{1}});
    checkPartCount(count);

    std::vector<glm::mat4> instances(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto at = [i](const std::vector<glm::vec4>& values, glm::vec4 usual) {
            return i < values.size() ? values[i] : usual;
        };
        instances[i] =
            Trs{at(positions, glm::vec4(0)), quatOf(at(rotations, {0, 0, 0, 1})), at(scales, glm::vec4(1))}
                .matrix();
    }
    return instances;
}

std::vector<Aabb> reachOf(const Geometry& geometry, std::size_t bindingCount) {
    std::vector<Aabb> reach(std::max<std::size_t>(bindingCount, 1));
    for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
        Aabb morphed{geometry.vertices[i].position, geometry.vertices[i].position};
        for (std::size_t at = i; at < geometry.morphs.size(); at += geometry.vertices.size()) {
            morphed.min += glm::min(geometry.morphs[at].position, 0.0f);
            morphed.max += glm::max(geometry.morphs[at].position, 0.0f);
        }

        const Influence influence = bindingCount > 0 ? geometry.influences[i] : Influence();
        for (int lane = 0; lane < 4; ++lane) {
            if (influence.joints[lane] >= reach.size()) {
                throw Damaged(fmt::format("a vertex follows joint {} of a skin that has {}",
                                          influence.joints[lane], bindingCount));
            }
            reach[influence.joints[lane]].add(influence.weights[lane] > 0 ? morphed : Aabb());
        }
    }
    return reach;
}

class PartReader {
public:
    PartReader(const tinygltf::Model& file, const NodeOrder& order, MaterialReader& materials, Model& model)
        : file_(file), order_(order), materials_(materials), model_(model) {
        for (const tinygltf::Skin& skin : file.skins) {
            readSkin(skin);
        }

        std::vector<glm::mat4> joints(model.nodes.size());
        std::ranges::transform(model.nodes, joints.begin(), &ModelNode::placement);
        fillPalette(model.skeleton, joints, restPalette_);
    }

    void addMeshOf(std::size_t joint) {
        const tinygltf::Node& source = file_.nodes[order_.nodeOfJoint[joint]];
        ModelNode& node = model_.nodes[joint];
        if (source.mesh < 0 || !node.isInScene) {
            return;
        }

        const std::vector<glm::mat4> instances = instancesOf(file_, source);
        const glm::mat4 intoNode =
            glm::determinant(node.placement) != 0 ? glm::inverse(node.placement) : glm::mat4(1);
        Model piece;

        for (Part part : partsOf(source.mesh)) {
            checkPartCount(model_.parts.size() + instances.size());
            const bool isSkinned = source.skin >= 0 && !part.geometry->influences.empty();
            if (isSkinned || !part.geometry->morphs.empty()) {
                putInRestPose(part, joint, isSkinned ? source.skin : -1);
            }

            // A skin places its vertices in the model by itself, wherever its node is.
            part.joint = isSkinned ? -1 : static_cast<std::int32_t>(joint);
            for (const glm::mat4& instance : instances) {
                part.onJoint = instance;
                part.placement = isSkinned ? glm::mat4(1) : node.placement * instance;
                model_.parts.push_back(part);
                piece.parts.push_back({.geometry = part.geometry,
                                       .material = part.material,
                                       .placement = isSkinned ? intoNode : instance,
                                       .bounds = part.bounds,
                                       .variantMaterials = part.variantMaterials});
            }
        }

        for (const tinygltf::Value& name : itemsIn(file_.meshes[source.mesh].extras, "targetNames")) {
            node.morphNames.push_back(name.IsString() ? name.Get<std::string>() : "");
        }
        piece.bounds = tightBounds(piece);
        node.piece = pieces_.emplace_back(std::make_shared<Model>(std::move(piece)));
    }

    /// Whoever shows only one node should hear of them too.
    void shareProblems() const {
        for (const std::shared_ptr<Model>& piece : pieces_) {
            piece->problems = model_.problems;
        }
    }

private:
    void readSkin(const tinygltf::Skin& skin) {
        const std::vector<float> matrices = skin.inverseBindMatrices >= 0
                                                ? readNumbers(file_, skin.inverseBindMatrices, 16)
                                                : std::vector<float>();
        if (skin.joints.empty() || (!matrices.empty() && matrices.size() < skin.joints.size() * 16)) {
            throw Damaged("a skin has no joints, or too few matrices for them");
        }

        firstBindings_.push_back(model_.skeleton.bindings.size());
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            const int joint = checkedItem(order_.jointOfNode, skin.joints[i], "node");
            if (joint < 0) {
                throw Damaged(fmt::format("node {} is its own ancestor", skin.joints[i]));
            }
            model_.skeleton.bindings.push_back(
                {static_cast<std::uint32_t>(joint),
                 matrices.empty() ? glm::mat4(1) : glm::make_mat4(&matrices[i * 16])});
        }
    }

    const std::vector<Part>& partsOf(int mesh) {
        const auto [parts, isNew] = meshes_.try_emplace(mesh);
        if (!isNew) {
            return parts->second;
        }

        for (const tinygltf::Primitive& primitive : checkedItem(file_.meshes, mesh, "mesh").primitives) {
            if (const auto geometry = std::make_shared<Geometry>(readGeometry(file_, primitive));
                !geometry->indices.empty()) {
                geometry->levels = detailLevelsOf(*geometry);
                Part& part =
                    parts->second.emplace_back(Part{.geometry = geometry, .bounds = geometry->bounds()});
                materials_.assignMaterials(primitive, part);
            }
        }
        return parts->second;
    }

    /// So that a model which is not animated costs no more than a rigid one.
    void putInRestPose(Part& part, std::size_t joint, int skin) const {
        Deformation deformation{
            .unposed = part.geometry, .firstWeight = model_.skeleton.firstWeights[joint], .joint = joint};
        if (skin >= 0) {
            deformation.bindingCount = checkedItem(file_.skins, skin, "skin").joints.size();
            deformation.firstBinding = firstBindings_[skin];
        }
        deformation.reach = reachOf(*part.geometry, deformation.bindingCount);

        const Skeleton& skeleton = model_.skeleton;
        Geometry atRest{.topology = part.geometry->topology,
                        .indices = part.geometry->indices,
                        .hasTangents = part.geometry->hasTangents,
                        .levels = part.geometry->levels};
        deform(deformation, restPalette_, std::span(skeleton.restPose).subspan(skeleton.slot(kWeightLane, 0)),
               atRest.vertices);

        part.bounds = atRest.bounds();
        part.geometry = std::make_shared<const Geometry>(std::move(atRest));
        part.deformation = std::make_shared<const Deformation>(std::move(deformation));
    }

    const tinygltf::Model& file_;
    const NodeOrder& order_;
    MaterialReader& materials_;
    Model& model_;

    std::vector<std::size_t> firstBindings_;
    std::vector<glm::mat4> restPalette_;
    std::map<int, std::vector<Part>> meshes_;
    std::vector<std::shared_ptr<Model>> pieces_;
};

} // namespace

void readParts(const tinygltf::Model& file, const NodeOrder& order, MaterialReader& materials, Model& model) {
    PartReader reader(file, order, materials, model);
    for (std::size_t joint = 0; joint < model.nodes.size(); ++joint) {
        reader.addMeshOf(joint);
    }
    model.bounds = tightBounds(model);
    model.variants = materials.variants();
    reader.shareProblems();
}

} // namespace diorama::gltf

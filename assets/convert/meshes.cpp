#include "assets/convert/meshes.h"

#include "assets/convert/geometry.h"
#include "assets/convert/materials.h"
#include <algorithm>
#include <bit>
#include <glm/gtc/type_ptr.hpp>

namespace diorama::convert {
namespace {

/// Gathers the bones of all of one node's meshes into one skin.
class SkinBuilder {
public:
    SkinBuilder(const Source& source, const NodeTree& tree, std::size_t node)
        : source_(source), tree_(tree), node_(node) {}

    /// Of each vertex's bones the strongest four count.
    std::vector<Influence> influencesOf(const aiMesh& mesh) {
        std::vector<Influence> influences(mesh.mNumVertices, {.weights = glm::vec4(0)});
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            if (const int joint = tree_.find(bone->mName.C_Str()); joint >= 0) {
                addBone(*bone, bind(joint, offsetOf(*bone, joint)), influences);
            }
        }

        // A vertex without any stays with the mesh's own node.
        for (Influence& influence : influences) {
            if (const float sum = glm::dot(influence.weights, glm::vec4(1)); sum > 0) {
                influence.weights /= sum;
            } else {
                influence = {.joints = {bind(node_, glm::mat4(1)), 0, 0, 0}};
            }
        }
        return influences;
    }

    RawSkin take() { return std::move(skin_); }

private:
    /// From the mesh's space to the bone's.
    glm::mat4 offsetOf(const aiBone& bone, int joint) const {
        const glm::mat4 offset = toGlm(bone.mOffsetMatrix);
        if (!source_.isFromBlender || !source_.is(".dae")) {
            return offset;
        }

        // Blender binds the mesh within its parent, but the bones within the world.
        const glm::mat4 rest = tree_.restInWorld(joint);
        return glm::inverse(rest) * tree_.restInWorld(tree_.nodes()[node_].parent) * rest * offset;
    }

    std::uint16_t bind(std::size_t joint, const glm::mat4& offset) {
        const auto [known, isNew] = indices_.try_emplace(joint, static_cast<std::uint16_t>(skin_.size()));
        if (isNew) {
            const auto spaceOf = [&](std::size_t node) { return tree_.nodes()[node].space.matrix(); };
            skin_.push_back(
                {static_cast<std::uint32_t>(joint), spaceOf(joint) * offset * glm::inverse(spaceOf(node_))});
        }
        return known->second;
    }

    static void addBone(const aiBone& bone, std::uint16_t index, std::vector<Influence>& influences) {
        for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
            Influence& influence = influences.at(weight.mVertexId);
            const std::span weights(glm::value_ptr(influence.weights), 4);
            if (const auto weakest = std::ranges::min_element(weights); weight.mWeight > *weakest) {
                *weakest = weight.mWeight;
                influence.joints[static_cast<int>(weakest - weights.begin())] = index;
            }
        }
    }

    const Source& source_;
    const NodeTree& tree_;
    std::size_t node_;
    RawSkin skin_;
    std::map<std::size_t, std::uint16_t> indices_;
};

class MeshConverter {
public:
    MeshConverter(const Source& source, const NodeTree& tree, TextureLoader& textures, RawModel& model)
        : source_(source), tree_(tree), textures_(textures), model_(model) {}

    void addMeshesOf(std::size_t index) {
        const SourceNode& from = tree_.nodes()[index];
        RawNode& node = model_.nodes[index];
        const glm::mat4 matrix = from.space.matrix() * from.meshOffset;

        std::vector<const aiMesh*> meshes;
        for (const unsigned mesh : std::span(from.node->mMeshes, from.node->mNumMeshes)) {
            meshes.push_back(source_.scene.mMeshes[mesh]);
            for (std::size_t target = node.weights.size(); target < meshes.back()->mNumAnimMeshes; ++target) {
                node.weights.push_back(0);
                node.morphNames.emplace_back(meshes.back()->mAnimMeshes[target]->mName.C_Str());
            }
        }

        const bool isSkinned = std::ranges::any_of(meshes, &aiMesh::HasBones);
        SkinBuilder skin(source_, tree_, index);
        for (const aiMesh* mesh : meshes) {
            std::ranges::copy(isSkinned ? primitivesOf(*mesh, matrix, skin.influencesOf(*mesh))
                                        : sharedPrimitivesOf(*mesh, matrix),
                              std::back_inserter(node.primitives));
        }

        if (node.primitives.empty()) {
            node.weights.clear();
        } else if (isSkinned) {
            node.skin = static_cast<int>(model_.skins.size());
            model_.skins.push_back(skin.take());
        }
    }

private:
    std::vector<RawPrimitive> primitivesOf(const aiMesh& mesh, const glm::mat4& matrix,
                                           std::span<const Influence> influences) {
        // An STL's normals are only those of its faces, and often wrong.
        std::vector<RawPrimitive> primitives;
        for (Geometry& geometry : convertGeometry(mesh, matrix, influences, !source_.is(".stl"))) {
            primitives.push_back({std::make_shared<const Geometry>(std::move(geometry)), materialOf(mesh)});
        }
        return primitives;
    }

    /// Nodes that have the same mesh in the file share it in the result.
    std::vector<RawPrimitive> sharedPrimitivesOf(const aiMesh& mesh, const glm::mat4& matrix) {
        const auto [known, isNew] =
            shared_.try_emplace({&mesh, std::bit_cast<std::array<float, 16>>(matrix)});
        if (isNew) {
            known->second = primitivesOf(mesh, matrix, {});
        }
        return known->second;
    }

    std::shared_ptr<const PbrMaterial> materialOf(const aiMesh& mesh) {
        const aiScene& scene = source_.scene;
        std::shared_ptr<const PbrMaterial>& material =
            materials_[{mesh.mMaterialIndex, mesh.HasVertexColors(0), mesh.HasTextureCoords(1)}];
        if (material) {
            return material;
        }

        PbrMaterial made = mesh.mMaterialIndex < scene.mNumMaterials
                               ? convertMaterial(*scene.mMaterials[mesh.mMaterialIndex], source_, textures_,
                                                 mesh.HasVertexColors(0))
                               : PbrMaterial();
        for (Texture& map : made.maps) {
            map.usesSecondUv &= mesh.HasTextureCoords(1);
        }
        return material = std::make_shared<const PbrMaterial>(std::move(made));
    }

    const Source& source_;
    const NodeTree& tree_;
    TextureLoader& textures_;
    RawModel& model_;

    std::map<std::pair<const aiMesh*, std::array<float, 16>>, std::vector<RawPrimitive>> shared_;

    /// By the material, and whether the mesh has colours and a second set of UVs.
    std::map<std::tuple<unsigned, bool, bool>, std::shared_ptr<const PbrMaterial>> materials_;
};

} // namespace

void addMeshes(const Source& source, const NodeTree& tree, TextureLoader& textures, RawModel& model) {
    MeshConverter converter(source, tree, textures, model);
    for (std::size_t node = 0; node < tree.nodes().size(); ++node) {
        converter.addMeshesOf(node);
    }
}

} // namespace diorama::convert

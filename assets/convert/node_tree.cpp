#include "assets/convert/node_tree.h"

#include <algorithm>

namespace diorama::convert {
namespace {

constexpr std::string_view kPivotMark = "_$AssimpFbx$_";

glm::mat3 zUpToYUp() {
    return {1, 0, 0, 0, 0, -1, 0, 1, 0};
}

glm::vec3 fbxAxis(const aiMetadata& settings, const std::string& name) {
    int axis = 0;
    int sign = 1;
    settings.Get(name, axis);
    settings.Get(name + "Sign", sign);
    return glm::mat3(1)[std::clamp(axis, 0, 2)] * (sign < 0 ? -1.0f : 1.0f);
}

SpaceChange fbxSpace(const aiMetadata& settings) {
    float centimetres = 1;
    settings.Get("UnitScaleFactor", centimetres);

    const glm::vec3 up = fbxAxis(settings, "UpAxis");
    const glm::vec3 front = fbxAxis(settings, "FrontAxis");
    return {centimetres / 100, glm::dot(up, front) == 0
                                   ? glm::transpose(glm::mat3(glm::cross(up, front), up, front))
                                   : glm::mat3(1)};
}

SpaceChange worldSpaceOf(const Source& source, const ImportUnits& units) {
    if (source.is(".fbx") && source.scene.mMetaData != nullptr) {
        return fbxSpace(*source.scene.mMetaData);
    }
    if (source.is(".dae")) {
        const glm::mat3 matrix(toGlm(source.scene.mRootNode->mTransformation));
        const float scale = glm::length(matrix[0]);
        return {scale, matrix / scale};
    }
    return {units.scale, units.isZUp ? zUpToYUp() : glm::mat3(1)};
}

/// Turns a light or a camera to look along -Z, as glTF has them.
glm::mat3 turnToFace(const glm::vec3& forward, const glm::vec3& up) {
    const glm::vec3 right = glm::cross(forward, up);
    return glm::length(right) > 0.5f ? glm::transpose(glm::mat3(right, up, -forward)) : glm::mat3(1);
}

/// The part of a node's scale that only makes up for a unit. `unit` is the file's for a node at the top,
/// else 1.
float unitScaleIn(const glm::vec3& scale, float unit) {
    // The artist's own scale may be mixed with it, so the nearer of the two counts.
    const float mean = std::cbrt(std::abs(scale.x * scale.y * scale.z));
    const bool undoesUnit = mean > 0 && std::abs(std::log(mean * unit)) < std::abs(std::log(mean)) + 1e-3f;
    const float undone = undoesUnit ? 1 / unit : 1;

    for (const float hundredfold : {100.0f, 0.01f}) {
        if (glm::distance(glm::abs(scale) / (undone * hundredfold), glm::vec3(1)) < 1e-3f) {
            return undone * hundredfold;
        }
    }
    return undone;
}

/// Without the noise in the last digits that makes 1 into 0.9999999.
template <glm::length_t N>
glm::vec<N, float> snapped(glm::vec<N, float> vector) {
    const glm::vec<N, float> whole = glm::round(vector) + 0.0f;
    return glm::mix(vector, whole, glm::lessThan(glm::abs(vector - whole), glm::vec<N, float>(1e-6f)));
}

/// What a node's matrix has that its pose lacks, which is shear.
glm::mat4 shearOf(const glm::mat4& matrix, const Trs& pose) {
    const glm::mat3 rest = glm::inverse(glm::mat3(pose.matrix())) * glm::mat3(matrix);
    const glm::mat3 excess = rest - glm::mat3(1);
    const float amount = glm::length(excess[0]) + glm::length(excess[1]) + glm::length(excess[2]);
    return std::isfinite(amount) && amount > 1e-4f ? glm::mat4(rest) : glm::mat4(1);
}

} // namespace

std::string_view pivotKindOf(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    const std::size_t mark = name.rfind(kPivotMark);
    return mark == std::string_view::npos ? std::string_view() : name.substr(mark + kPivotMark.size());
}

NodeTree::NodeTree(const Source& source, const ImportUnits& units) : root_(worldSpaceOf(source, units)) {
    addNodes(source);
    addLightsAndCameras(source.scene);
    chooseSpaces(source);
}

int NodeTree::find(const std::string& name, bool withMesh) const {
    const auto [first, end] = byName_.equal_range(name);
    const auto fitting = std::find_if(first, end, [&](const auto& entry) {
        return (nodes_[entry.second].node->mNumMeshes > 0) == withMesh;
    });
    if (fitting != end) {
        return fitting->second;
    }
    return first != end ? first->second : -1;
}

glm::mat4 NodeTree::restInWorld(int node) const {
    glm::mat4 matrix(1);
    for (; node >= 0; node = nodes_[node].parent) {
        matrix = nodes_[node].rest.matrix() * matrix;
    }
    return matrix;
}

Trs NodeTree::convert(std::size_t node, const Trs& pose) const {
    const SpaceChange& own = nodes_[node].space;
    const SpaceChange& above = nodes_[node].parent < 0 ? root_ : nodes_[nodes_[node].parent].space;
    const glm::mat3 swap(glm::abs(own.turn[0]), glm::abs(own.turn[1]), glm::abs(own.turn[2]));
    const glm::quat rotation =
        glm::quat_cast(above.turn) * glm::normalize(pose.rotation) * glm::inverse(glm::quat_cast(own.turn));

    return {above.turn * pose.position * above.scale,
            quatOf(snapped(xyzwOf(rotation.w < 0 ? -rotation : rotation))),
            snapped(swap * pose.scale * (above.scale / own.scale))};
}

void NodeTree::addNodes(const Source& source) {
    struct Pending {
        SourceNode made;

        /// All between the parent's pose and this node.
        glm::mat4 above{1};
    };

    const aiNode& root = *source.scene.mRootNode;
    for (std::vector<Pending> pending{{{.node = &root}}}; !pending.empty();) {
        Pending next = std::move(pending.back());
        pending.pop_back();

        const aiNode& node = *next.made.node;
        const glm::mat4 own = &node == &root ? glm::mat4(1) : toGlm(node.mTransformation);
        const std::string_view pivot = pivotKindOf(node);

        if (pivot.starts_with("Geometric")) {
            // The inverse ones keep it from the children, which here it never reaches.
            next.made.meshOffset *= pivot.ends_with("Inverse") ? glm::mat4(1) : own;
        } else if (!pivot.empty()) {
            next.made.pivots.push_back(&node);
            next.above *= own;
        } else if (&node != &root || node.mNumMeshes > 0) {
            const auto shown = source.shownNames.find(&node);
            SourceNode& made = nodes_.emplace_back(std::move(next.made));
            made.name = shown != source.shownNames.end() ? shown->second : node.mName.C_Str();
            made.rest = Trs::fromMatrix(next.above * own);

            const glm::mat4 shear = shearOf(next.above * own, made.rest);
            made.meshOffset = shear * made.meshOffset;
            const int index = static_cast<int>(nodes_.size()) - 1;
            byName_.emplace(node.mName.C_Str(), index);

            // Its children start afresh.
            next = Pending{.made = {.parent = index}, .above = shear};
        }

        for (unsigned i = node.mNumChildren; i-- > 0;) {
            pending.emplace_back(next).made.node = node.mChildren[i];
        }
    }

    // Formats without objects get whatever name Assimp makes up.
    if (nodes_.size() == 1 && (source.is(".ply") || source.is(".stl") || nodes_[0].name == "defaultobject")) {
        nodes_[0].name = source.file.stem().string();
    }
}

void NodeTree::addLightsAndCameras(const aiScene& scene) {
    const auto attach = [this]<class Item>(const Item* item, const Item* SourceNode::*member) {
        const auto [first, end] = byName_.equal_range(item->mName.C_Str());
        const auto free = std::find_if(
            first, end, [&](const auto& entry) { return nodes_[entry.second].*member == nullptr; });
        if (free != end) {
            nodes_[free->second].*member = item;
        }
    };

    for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
        if (light->mType != aiLightSource_AMBIENT) {
            attach(light, &SourceNode::light);
        }
    }
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
        attach(camera, &SourceNode::camera);
    }
}

void NodeTree::chooseSpaces(const Source& source) {
    // Blender's FBX has Y up, but only by a turn of each object at the top.
    const glm::mat3 meshTurn = source.isFromBlender && source.is(".fbx") ? zUpToYUp() : root_.turn;

    for (SourceNode& each : nodes_) {
        const bool isTop = each.parent < 0;
        const SpaceChange& above = isTop ? root_ : nodes_[each.parent].space;
        const bool isInFileUnits = isTop && saysItsUnits(source.file);
        each.space.scale = above.scale * unitScaleIn(each.rest.scale, isInFileUnits ? root_.scale : 1);

        // Bones keep their axes, so that a clip from another file fits them.
        if (each.camera != nullptr) {
            each.space.turn = turnToFace(toGlm(each.camera->mLookAt), toGlm(each.camera->mUp));
        } else if (each.light != nullptr) {
            each.space.turn = turnToFace(toGlm(each.light->mDirection), toGlm(each.light->mUp));
        } else if (each.node->mNumMeshes > 0) {
            each.space.turn = isTop ? meshTurn : above.turn;
        }
    }
}

} // namespace diorama::convert

#pragma once

#include "assets/convert/source.h"
#include "assets/importable.h"

namespace diorama::convert {

/// From a node's own space in the file to its space in the result. Any choice gives the same picture, so it
/// is chosen to leave no scale of 100 or quarter turn on the node.
struct SpaceChange {
    float scale = 1;

    /// It only swaps axes.
    glm::mat3 turn{1};

    glm::mat4 matrix() const { return {turn * scale}; }
};

struct SourceNode {
    const aiNode* node = nullptr;
    std::string name;
    int parent = -1;

    /// The nodes that Assimp has put above it for an FBX pivot, from the top. Here they are all one node.
    std::vector<const aiNode*> pivots;

    /// In the file's own terms.
    Trs rest;

    /// Moves its meshes, but not its children.
    glm::mat4 meshOffset{1};

    const aiLight* light = nullptr;
    const aiCamera* camera = nullptr;
    SpaceChange space;
};

/// A file's nodes, parents first, and how to bring each into metres with Y up.
class NodeTree {
public:
    NodeTree(const Source& source, const ImportUnits& units);

    const std::vector<SourceNode>& nodes() const { return nodes_; }
    float metresPerUnit() const { return root_.scale; }

    /// The node that a skin or a clip means by a name, or -1. A bone and a mesh often have the same.
    int find(const std::string& name, bool withMesh = false) const;

    /// In the file's own terms.
    glm::mat4 restInWorld(int node) const;

    /// A node's pose, at rest or in a clip, as the result has it.
    Trs convert(std::size_t node, const Trs& pose) const;

private:
    void addNodes(const Source& source);
    void addLightsAndCameras(const aiScene& scene);
    void chooseSpaces(const Source& source);

    SpaceChange root_;
    std::vector<SourceNode> nodes_;
    std::multimap<std::string, int> byName_;
};

/// What a pivot's node stands for, such as "PreRotation". Empty for any other node.
std::string_view pivotKindOf(const aiNode& node);

} // namespace diorama::convert

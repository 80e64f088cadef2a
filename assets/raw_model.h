#pragma once

#include "assets/model.h"
#include "assets/tracks.h"
#include <map>

namespace diorama {

// A model as plain, editable data. Converters and exports build one, and the glTF writer takes it.

struct RawPrimitive {
    std::shared_ptr<const Geometry> geometry;
    std::shared_ptr<const PbrMaterial> material;
};

struct RawNode {
    std::string name;

    /// It comes before its children. A root's is -1.
    int parent = -1;
    Trs pose;

    /// With a skin, each has influences, and the node's own place counts for nothing.
    std::vector<RawPrimitive> primitives;
    int skin = -1;

    /// At rest, one for each morph target.
    std::vector<float> weights;

    /// One for each too, or none.
    std::vector<std::string> morphNames;

    std::optional<ModelLight> light;
    std::optional<ModelCamera> camera;
};

using RawSkin = std::vector<Skeleton::Binding>;

struct RawClip {
    std::string name;
    std::vector<Track> tracks;
};

struct RawModel {
    std::vector<RawNode> nodes;
    std::vector<RawSkin> skins;
    std::vector<RawClip> clips;

    /// Whether it is a scene's export, which the next export may replace.
    bool isExport = false;

    /// The images that stay in files of their own, and the paths to those from the model's folder.
    std::map<const Image*, std::string> imageLinks;

    /// Returns its index.
    int add(RawNode node) {
        nodes.push_back(std::move(node));
        return static_cast<int>(nodes.size()) - 1;
    }
};

} // namespace diorama

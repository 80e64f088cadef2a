#include "tests/support/fbx_builder.h"

#include <fmt/format.h>

namespace diorama {
namespace {

constexpr long long kFbxSecond = 46'186'158'000;

std::string propertyBlock(const std::string& properties) {
    return "Properties70: {\n" + properties + "}\n";
}

std::string arrayOf(const std::string& name, int count, const std::string& numbers) {
    return fmt::format("{}: *{} {{\na: {}\n}}\n", name, count, numbers);
}

} // namespace

int FbxBuilder::addNode(const std::string& name, int parent, const std::string& properties) {
    return add("Model", name, "Mesh", "Version: 232\n" + propertyBlock(properties), parent);
}

int FbxBuilder::addTriangle(int node, const std::string& corners) {
    return add("Geometry", "", "Mesh",
               arrayOf("Vertices", 9, corners) + arrayOf("PolygonVertexIndex", 3, "0,1,-3"), node);
}

void FbxBuilder::addSkin(int geometry, int bone, const std::string& offset) {
    const std::string unturned = "1,0,0,0,0,1,0,0,0,0,1,0,";
    const int cluster = add("Deformer", "", "Cluster",
                            arrayOf("Indexes", 3, "0,1,2") + arrayOf("Weights", 3, "1,1,1") +
                                arrayOf("Transform", 16, unturned + offset + ",1") +
                                arrayOf("TransformLink", 16, unturned + "0,0,0,1"),
                            add("Deformer", "", "Skin", "", geometry));
    links_ += fmt::format("C: \"OO\",{},{}\n", bone, cluster);
}

int FbxBuilder::addShape(int geometry, const std::string& move) {
    const int channel =
        add("Deformer", "key", "BlendShapeChannel", "", add("Deformer", "", "BlendShape", "", geometry));
    add("Geometry", "key", "Shape",
        arrayOf("Indexes", 1, "1") + arrayOf("Vertices", 3, move) + arrayOf("Normals", 3, "0,0,0"), channel);
    return channel;
}

void FbxBuilder::addAttribute(int node, const std::string& kind, const std::string& properties) {
    add("NodeAttribute", "", kind, propertyBlock(properties), node);
}

void FbxBuilder::animate(int target, const std::string& property, const std::string& lane, float end) {
    if (layer_ == 0) {
        const std::string length =
            fmt::format("P: \"LocalStop\", \"KTime\", \"Time\", \"\",{}\n", kFbxSecond);
        layer_ =
            add("AnimationLayer", "", "", "", add("AnimationStack", clipName, "", propertyBlock(length), -1));
    }

    const int curves = add("AnimationCurveNode", "", "", "", target, property);
    links_ += fmt::format("C: \"OO\",{},{}\n", curves, layer_);
    add("AnimationCurve", "", "",
        arrayOf("KeyTime", 2, fmt::format("0,{}", kFbxSecond)) +
            arrayOf("KeyValueFloat", 2, fmt::format("0,{}", end)),
        curves, lane);
}

std::string FbxBuilder::vector(const std::string& name, const std::string& numbers) {
    return fmt::format("P: \"{}\", \"Vector3D\", \"\", \"\",{}\n", name, numbers);
}

std::string FbxBuilder::number(const std::string& name, float value, const std::string& type) {
    return fmt::format("P: \"{}\", \"{}\", \"\", \"\",{}\n", name, type, value);
}

std::string FbxBuilder::text() const {
    const std::string axes = number("UpAxis", isZUp ? 2 : 1, "int") +
                             number("FrontAxis", isZUp ? 1 : 2, "int") +
                             number("FrontAxisSign", isZUp ? -1 : 1, "int") + number("UnitScaleFactor", 1);
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\nCreator: \"{}\"\n}}\n"
        "GlobalSettings: {{\n{}}}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
        creator, propertyBlock(axes), objects_, links_);
}

int FbxBuilder::add(const std::string& type, const std::string& name, const std::string& kind,
                    const std::string& body, int owner, const std::string& property) {
    const int id = ++lastId_;
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}}}\n", type, id, name, kind, body);
    if (owner >= 0) {
        links_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", id, owner)
                                   : fmt::format("C: \"OP\",{},{}, \"{}\"\n", id, owner, property);
    }
    return id;
}

} // namespace diorama

#include "tests/support/samples.h"

#include "engine/world/spawn.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>

namespace diorama {
namespace {

std::string outlineBelow(const Scene& scene, Scene::Node parent) {
    std::string text;
    for (auto node = scene.tree().firstChild(parent); node != Tree::kTop;
         node = scene.tree().nextSibling(node)) {
        const std::string children = outlineBelow(scene, node);
        text +=
            (text.empty() ? "" : " ") + scene.at(node).id + (children.empty() ? "" : "(" + children + ")");
    }
    return text;
}

std::string outlineBelow(const World& world, Entity parent) {
    std::string text;
    for (Entity entity = world.firstChild(parent); entity; entity = world.nextSibling(entity)) {
        const std::string children = outlineBelow(world, entity);
        text += (text.empty() ? "" : " ") + world.id(entity) + (children.empty() ? "" : "(" + children + ")");
    }
    return text;
}

} // namespace

std::string jsonText(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

Value json(const std::string& text) {
    Diagnostics diagnostics;
    const std::optional<Value> value = readJson({"test.json", jsonText(text)}, diagnostics);
    return value ? *value : throw std::invalid_argument(textOf(diagnostics));
}

Scene sceneOf(const std::string& entities) {
    Diagnostics diagnostics;
    std::optional<SceneFile> file = readScene({"test.scene.json", sceneText(entities)}, {}, diagnostics);
    return file ? std::move(file->scene) : throw std::invalid_argument(textOf(diagnostics));
}

std::string sceneText(const std::string& entities) {
    const QRegularExpression spareComma(R"(, ?(\}|$))");
    return jsonText("{'diorama': 1, 'entities': [\n" +
                    QString::fromLatin1(entities).replace(spareComma, "\\1").toLatin1().toStdString() +
                    "\n]}\n");
}

std::string textOf(std::span<const Diagnostic> diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += diagnostic.text() + '\n';
    }
    return text;
}

std::string outlineOf(const Scene& scene) {
    return outlineBelow(scene, Tree::kTop);
}

std::string outlineOf(const World& world) {
    return outlineBelow(world, {});
}

std::string fourColorPng() {
    return encodePng({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}});
}

Value squareGltf() {
    return json(R"({
        'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_materials_unlit'],
        'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],
        'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2, 'material': 0}]}],
        'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}},
                       'extensions': {'KHR_materials_unlit': {}}}],
        'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'magFilter': 9728, 'minFilter': 9728}],
        'accessors': [
            {'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},
            {'bufferView': 0, 'byteOffset': 12, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},
            {'bufferView': 1, 'componentType': 5121, 'count': 6, 'type': 'SCALAR'}],
        'bufferViews': [{'buffer': 0, 'byteLength': 80, 'byteStride': 20},
                        {'buffer': 0, 'byteOffset': 80, 'byteLength': 6}],
        'buffers': [{'uri': 'square.bin', 'byteLength': 86}], 'images': [{'uri': 'colors.png'}]})");
}

fs::path writeSquare(const Folder& folder, const std::string& prefix, const Value& gltf) {
    const std::array<float, 20> vertices{-0.5f, -0.5f, 0, 0, 1, 0.5f,  -0.5f, 0, 1, 1,
                                         0.5f,  0.5f,  0, 1, 0, -0.5f, 0.5f,  0, 0, 0};
    const std::string indices{0, 1, 2, 0, 2, 3};

    folder.write(prefix + "square.bin",
                 std::string(reinterpret_cast<const char*>(vertices.data()), sizeof vertices) + indices);
    folder.write(prefix + "colors.png", fourColorPng());
    return folder.write(prefix + "square.gltf", jsonDocument(gltf, 1));
}

Stage::Stage(const std::string& entities, Schema features, fs::path root)
    : schema(std::move(features)), assets(std::move(root)), world(schema, assets) {
    spawn(world, sceneOf(entities), diagnostics);
}

} // namespace diorama

#include "tests/support/gltf_builder.h"

#include "assets/image.h"
#include "serialization/json/json_writer.h"

#include <QByteArray>

namespace diorama {
namespace {

int lanesOf(const std::string& type) {
    return std::map<std::string, int>{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}.at(
        type);
}

std::string wordOf(std::size_t number) {
    const auto word = static_cast<std::uint32_t>(number);
    return {reinterpret_cast<const char*>(&word), sizeof word};
}

} // namespace

int GltfBuilder::addView(std::string_view bytes) {
    views_.push_back(json(
        fmt::format("{{'buffer': 0, 'byteOffset': {}, 'byteLength': {}}}", bytes_.size(), bytes.size())));
    bytes_ += bytes;
    bytes_.resize((bytes_.size() + 3) / 4 * 4);
    return static_cast<int>(views_.size()) - 1;
}

int GltfBuilder::addAccessor(Value accessor) {
    accessors_.push_back(std::move(accessor));
    return static_cast<int>(accessors_.size()) - 1;
}

int GltfBuilder::addFloats(const std::string& type, const std::vector<float>& numbers) {
    const int view = addView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
    return addAccessor(Value::object({{"bufferView", view},
                                      {"componentType", 5126},
                                      {"type", type},
                                      {"count", static_cast<int>(numbers.size()) / lanesOf(type)}}));
}

int GltfBuilder::addBytes(const std::string& type, const std::string& bytes, bool normalised) {
    return addAccessor(Value::object({{"bufferView", addView(bytes)},
                                      {"componentType", 5121},
                                      {"type", type},
                                      {"normalized", normalised},
                                      {"count", static_cast<int>(bytes.size()) / lanesOf(type)}}));
}

std::string GltfBuilder::addSquare() {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> uvs;
    for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}}) {
        positions.insert(positions.end(), {uv.x - 0.5f, 0.5f - uv.y, 0});
        normals.insert(normals.end(), {0, 0, 1});
        uvs.insert(uvs.end(), {uv.x, uv.y});
    }

    const int first = addFloats("VEC3", positions);
    addFloats("VEC3", normals);
    addFloats("VEC2", uvs);
    return fmt::format("'POSITION': {}, 'NORMAL': {}, 'TEXCOORD_0': {}", first, first + 1, first + 2);
}

std::string GltfBuilder::text(const std::string& members) const {
    const std::string uri =
        "data:application/octet-stream;base64," + QByteArray::fromStdString(bytes_).toBase64().toStdString();
    return jsonDocument(document(members, Value::object({{"uri", uri}})), 1);
}

std::string GltfBuilder::glb(const std::string& members) const {
    std::string json = jsonDocument(document(members, Value::object({})), 1);
    json.resize((json.size() + 3) / 4 * 4, ' ');

    const std::string chunks =
        wordOf(json.size()) + "JSON" + json + wordOf(bytes_.size()) + std::string("BIN\0", 4) + bytes_;
    return "glTF" + wordOf(2) + wordOf(chunks.size() + 12) + chunks;
}

Value GltfBuilder::document(const std::string& members, Value buffer) const {
    return json("{'asset': {'version': '2.0'}, " + members + "}")
        .with("buffers", Value::list({buffer.with("byteLength", static_cast<int>(bytes_.size()))}))
        .with("bufferViews", Value::list(views_))
        .with("accessors", Value::list(accessors_));
}

std::string pngOf(const std::vector<std::uint32_t>& pixels) {
    Image image{static_cast<int>(pixels.size()), 1};
    for (const std::uint32_t pixel : pixels) {
        for (const int shift : {24, 16, 8, 0}) {
            image.rgba.push_back(static_cast<std::uint8_t>(pixel >> shift));
        }
    }
    return encodePng(image);
}

} // namespace diorama

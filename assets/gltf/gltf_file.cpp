#include "assets/gltf/gltf_file.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/container.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/draco_mesh.h"
#include "assets/json_strings.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace diorama::gltf {
namespace {

constexpr auto kSupportedExtensions = std::to_array<std::string_view>(
    {kDracoExtension, "EXT_mesh_gpu_instancing", "KHR_lights_punctual", "KHR_materials_emissive_strength",
     "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"});

/// tinygltf reads nested values by recursion.
constexpr std::size_t kDeepestJson = 128;

/// What tinygltf's callbacks share.
struct Reading {
    fs::path folder;
    fs::path root;
    const ReadListener& willRead;
    File file;
    /// tinygltf only warns of a missing image, and is vague about the rest.
    std::string firstFault;
};

bool readCompanion(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& uri,
                   void* user) {
    Reading& reading = *static_cast<Reading*>(user);
    const fs::path file = (reading.folder / uri).lexically_normal();
    reading.willRead(file);

    const Result<std::string> bytes =
        pathInProject(reading.root, file).empty() ? failure("it lies outside the project") : readFile(file);
    if (!bytes) {
        reading.firstFault = reading.firstFault.empty()
                                 ? fmt::format("it needs '{}', but {}", uri, bytes.error())
                                 : reading.firstFault;
        return false;
    }

    out->assign(bytes->begin(), bytes->end());

    return true;
}

bool readImage(tinygltf::Image* source, int index, std::string* /*error*/, std::string* /*warning*/,
               int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* user) {
    Reading& reading = *static_cast<Reading*>(user);

    // tinygltf hands over an embedded image without checking that it lies inside its buffer.
    if (source->bufferView >= 0) {
        bytes = bytesOf(reading.file.data, source->bufferView).data();
    }

    // An image in another format may serve only an optional extension, so it fails when a material uses it.
    if (Result<Image> image =
            decodeImage({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)})) {
        reading.file.images[index] = std::make_shared<const Image>(std::move(*image));
    }
    return true;
}

void checkExtensions(File& file) {
    const auto isUnsupported = [](const std::string& extension) {
        return std::ranges::count(kSupportedExtensions, extension) == 0;
    };
    const std::vector<std::string>& required = file.data.extensionsRequired;
    if (const auto missing = std::ranges::find_if(required, isUnsupported); missing != required.end()) {
        throw Damaged(fmt::format("it requires the extension {}, which is not supported", *missing));
    }

    std::ranges::copy_if(file.data.extensionsUsed, std::back_inserter(file.ignoredExtensions), isUnsupported);
}

/// tinygltf refuses indices that have no buffer, as those of a Draco mesh never have.
std::string withoutDracoIndices(std::string_view text) {
    auto json = nlohmann::json::parse(text);
    for (auto& mesh : json["meshes"]) {
        for (auto& primitive : mesh["primitives"]) {
            if (primitive.contains("extensions") && primitive["extensions"].contains(kDracoExtension)) {
                primitive.erase("indices");
            }
        }
    }
    return json.dump();
}

/// tinygltf points into a buffer for an embedded image without looking at that buffer's size.
void checkImageOffsets(std::string_view text) {
    auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.is_object()) {
        return;
    }

    const auto numberAt = [](const nlohmann::json& object, const char* key) {
        return object.contains(key) && object[key].is_number_unsigned() ? object[key].get<std::size_t>() : 0;
    };
    const auto itemOf = [&](const char* list, std::size_t index) {
        return json[list].is_array() && index < json[list].size() ? json[list][index] : nlohmann::json();
    };

    for (const auto& image : json["images"]) {
        const nlohmann::json view =
            image.contains("bufferView") ? itemOf("bufferViews", numberAt(image, "bufferView")) : nullptr;
        if (view.is_object() && numberAt(view, "byteOffset") >=
                                    numberAt(itemOf("buffers", numberAt(view, "buffer")), "byteLength")) {
            throw Damaged("an image lies outside its buffer");
        }
    }
}

std::string preparedForParsing(const std::string& bytes) {
    if (depthOf(jsonOf(bytes)) > kDeepestJson) {
        throw Damaged(fmt::format("its JSON nests deeper than {}", kDeepestJson));
    }

    checkImageOffsets(jsonOf(bytes));

    // Escaping the paths anew keeps tinygltf from reading a plus as a space.
    std::string prepared = withLinksRewritten(bytes, [](const std::string& path) { return path; });
    const std::string_view json = jsonOf(prepared);
    return json.find(kDracoExtension) != std::string_view::npos
               ? withJson(prepared, withoutDracoIndices(json))
               : prepared;
}

} // namespace

File parseFile(const std::string& content, const fs::path& folder, const fs::path& root,
               const ReadListener& willRead) {
    const std::string bytes = preparedForParsing(content);

    Reading reading{folder, root, willRead};
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(readImage, &reading);
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& path, void*) { return path; },
                           .ReadWholeFile = readCompanion,
                           .user_data = &reading});

    std::string error;
    std::string warning;
    tinygltf::Model& data = reading.file.data;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        bytes.starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&data, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), size)
            : parser.LoadASCIIFromString(&data, &error, &warning, bytes.data(), size, "");

    checkExtensions(reading.file);
    if (!reading.firstFault.empty()) {
        throw Damaged(reading.firstFault);
    }
    if (!parsed) {
        const bool isJsonError = error.starts_with("[json.exception");
        throw Damaged(isJsonError ? "it is not a glTF or GLB model"
                                  : "it is not valid glTF: " + error.substr(0, error.find('\n')));
    }
    return std::move(reading.file);
}

} // namespace diorama::gltf

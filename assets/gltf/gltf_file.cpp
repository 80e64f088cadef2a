#include "assets/gltf/gltf_file.h"

#include "assets/gltf/container.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/names.h"
#include "assets/json_strings.h"
#include <nlohmann/json.hpp>

namespace diorama::gltf {
namespace {

using nlohmann::json;

/// tinygltf reads nested values by recursion.
constexpr std::size_t kDeepestJson = 128;

/// What tinygltf's callback works with.
struct Reading {
    const LoadContext& context;
    File& file;

    /// tinygltf is vague about the cause.
    std::string fault;
};

bool readBuffer(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& path,
                void* user) {
    Reading& reading = *static_cast<Reading*>(user);
    const Result<std::string> bytes = readCompanion(path, reading.file.folder, reading.context);
    if (!bytes) {
        reading.fault = fmt::format("it needs '{}', but {}", path, bytes.error());
        return false;
    }

    out->assign(bytes->begin(), bytes->end());
    reading.file.bytesRead += bytes->size();
    return true;
}

void forEachIn(json& object, const char* list, const std::function<void(json&)>& visit) {
    if (const auto found = object.find(list); found != object.end() && found->is_array()) {
        std::for_each(found->begin(), found->end(), visit);
    }
}

bool hasExtension(const json& object, const char* name) {
    return object.contains("extensions") && object["extensions"].contains(name);
}

void checkVersionAndExtensions(json& document) {
    if (document.value("/asset/version"_json_pointer, json()).dump().starts_with("\"1")) {
        throw Damaged("it is glTF 1, and only glTF 2 is read; export or download it again");
    }
    forEachIn(document, "extensionsRequired",
              [](const json& name) { checkRequiredExtension(name.get<std::string>()); });
}

std::vector<ImageSource> takeImages(json& document) {
    std::vector<ImageSource> images;
    forEachIn(document, "images", [&](const json& image) {
        images.push_back({image.value("name", ""), image.value("uri", ""), image.value("bufferView", -1)});
    });
    document.erase("images");
    return images;
}

/// Rewrites what extensions allow and tinygltf refuses.
void adaptForTinygltf(json& document) {
    // A Draco mesh's indices have no buffer.
    forEachIn(document, "meshes", [](json& mesh) {
        forEachIn(mesh, "primitives", [](json& primitive) {
            if (hasExtension(primitive, kDracoExtension)) {
                primitive.erase("indices");
            }
        });
    });

    // The buffer that compressed views stand in for need not exist.
    forEachIn(document, "buffers", [](json& buffer) {
        if (hasExtension(buffer, kMeshoptExtension) &&
            buffer["extensions"][kMeshoptExtension].value("fallback", false)) {
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
        }
    });

    // A channel that moves something else, such as a colour, has no node.
    forEachIn(document, "animations", [](json& animation) {
        forEachIn(animation, "channels", [](json& channel) { channel["target"].emplace("node", -1); });
    });

    if (hasExtension(document, kLightsExtension)) {
        forEachIn(document["extensions"][kLightsExtension], "lights", [](json& light) {
            light.emplace("type", "point");
            light.emplace("spot", json::object());
        });
    }
}

json parseJson(std::string_view text) {
    if (depthOf(text) > kDeepestJson) {
        throw Damaged(fmt::format("its JSON nests deeper than {}", kDeepestJson));
    }

    json document = json::parse(text, nullptr, false);
    if (!document.is_object()) {
        throw Damaged("it is not a glTF or GLB model");
    }
    return document;
}

} // namespace

Result<std::string> readCompanion(const std::string& path, const fs::path& folder,
                                  const LoadContext& context) {
    const fs::path file = (folder / path).lexically_normal();
    context.willRead(file);
    return pathInProject(context.root, file).empty() ? failure("it lies outside the project")
                                                     : readAssetFile(file);
}

File parseFile(const std::string& content, const fs::path& folder, const LoadContext& context) {
    if (content.starts_with("glTF") && jsonOf(content).empty()) {
        throw Damaged("it is cut off; download or export it again");
    }

    json document = parseJson(jsonOf(content));
    checkVersionAndExtensions(document);
    File file{.images = takeImages(document), .folder = folder, .bytesRead = content.size()};
    adaptForTinygltf(document);

    // Escaping the paths anew keeps tinygltf from reading a plus as a space.
    const std::string bytes =
        withLinksRewritten(withJson(content, document.dump()), [](const std::string& path) { return path; });

    Reading reading{context, file};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& path, void*) { return path; },
                           .ReadWholeFile = readBuffer,
                           .user_data = &reading});

    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        bytes.starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&file.data, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), size)
            : parser.LoadASCIIFromString(&file.data, &error, &warning, bytes.data(), size, "");

    if (!reading.fault.empty()) {
        throw Damaged(reading.fault);
    }
    if (!parsed) {
        throw Damaged("it is not valid glTF: " + error.substr(0, error.find('\n')));
    }
    return file;
}

} // namespace diorama::gltf

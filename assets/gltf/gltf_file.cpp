#include "assets/gltf/gltf_file.h"

#include "assets/gltf/damaged.h"

#include <algorithm>
#include <array>

namespace diorama::gltf {
namespace {

constexpr std::array<std::string_view, 4> kSupportedExtensions{
    "KHR_draco_mesh_compression", "KHR_materials_emissive_strength", "KHR_materials_unlit",
    "KHR_mesh_quantization"};

/// What tinygltf's callbacks share.
struct Reading {
    fs::path folder;
    fs::path root;
    File file;
    /// tinygltf only warns of a missing image, and is vague about the rest.
    std::string firstFault;

    bool fail(std::string fault) {
        if (firstFault.empty()) {
            firstFault = std::move(fault);
        }
        return false;
    }
};

bool readCompanion(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& uri,
                   void* user) {
    Reading& reading = *static_cast<Reading*>(user);
    fs::path file = (reading.folder / uri).lexically_normal();

    // tinygltf decodes a plus as a space, which URIs do not.
    if (std::error_code error; !fs::exists(file, error)) {
        std::string withPluses = uri;
        std::ranges::replace(withPluses, ' ', '+');
        if (fs::exists(reading.folder / withPluses, error)) {
            file = (reading.folder / withPluses).lexically_normal();
        }
    }

    const Result<std::string> bytes =
        pathInProject(reading.root, file).empty() ? failure("it lies outside the project") : readFile(file);
    if (!bytes) {
        return reading.fail(fmt::format("it needs '{}', but {}", uri, bytes.error()));
    }

    out->assign(bytes->begin(), bytes->end());
    reading.file.companions.push_back(file);
    return true;
}

/// tinygltf hands over an embedded image without checking that it lies inside its buffer.
bool liesInBuffer(const tinygltf::Model& data, int viewIndex) {
    const auto& view = checkedItem(data.bufferViews, viewIndex, "buffer view");
    const std::size_t size = checkedItem(data.buffers, view.buffer, "buffer").data.size();
    return view.byteOffset <= size && view.byteLength <= size - view.byteOffset;
}

bool readImage(tinygltf::Image* source, int index, std::string* /*error*/, std::string* /*warning*/,
               int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* user) {
    Reading& reading = *static_cast<Reading*>(user);
    if (source->bufferView >= 0 && !liesInBuffer(reading.file.data, source->bufferView)) {
        return reading.fail(fmt::format("image {} runs past the end of its buffer", index));
    }

    // An image in another format may serve only an optional extension, so it fails when a material uses it.
    if (Result<Image> image =
            decodeImage({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)})) {
        reading.file.images[index] = std::make_shared<const Image>(std::move(*image));
    }
    return true;
}

void checkExtensions(const tinygltf::Model& data) {
    for (const std::string& extension : data.extensionsRequired) {
        if (std::ranges::count(kSupportedExtensions, extension) == 0) {
            throw Damaged(fmt::format("it requires the extension {}, which is not supported", extension));
        }
    }
}

} // namespace

File parseFile(const fs::path& file, const fs::path& root) {
    const Result<std::string> bytes = readFile(file);
    if (!bytes) {
        throw Damaged(bytes.error());
    }

    Reading reading{file.parent_path(), root};
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(readImage, &reading);
    parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& path, void*) { return path; },
                           .ReadWholeFile = readCompanion,
                           .user_data = &reading});

    std::string error;
    std::string warning;
    tinygltf::Model& data = reading.file.data;
    const auto size = static_cast<unsigned>(bytes->size());
    const bool parsed =
        bytes->starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&data, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes->data()), size)
            : parser.LoadASCIIFromString(&data, &error, &warning, bytes->data(), size, "");

    checkExtensions(data);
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

#include "assets/gltf/gltf_loader.h"

#include "assets/gltf/clips.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/parts.h"

namespace diorama {

namespace {

Result<Model> readModel(const std::string& bytes, const fs::path& folder, const fs::path& root,
                        const ReadListener& willRead) {
    try {
        const gltf::File parsed = gltf::parseFile(bytes, folder, root, willRead);

        Model model{.ignoredExtensions = parsed.ignoredExtensions};
        const gltf::NodeOrder order = gltf::readNodes(parsed.data, model);
        gltf::readParts(parsed, order, model);
        model.clips = gltf::readClips(parsed.data, order, model.skeleton);
        return model;
    } catch (const gltf::Damaged& damage) {
        return failure("{}", damage.what());
    } catch (const std::exception& error) {
        return failure("it is not valid glTF: {}", error.what());
    }
}

} // namespace

Result<Model> loadGltf(const fs::path& file, const fs::path& root, const ReadListener& willRead) {
    willRead(file);
    return readFile(file).and_then(
        [&](const std::string& bytes) { return readModel(bytes, file.parent_path(), root, willRead); });
}

Result<Model> decodeGlb(const std::string& bytes) {
    return readModel(bytes, "/", "/no files", [](const fs::path&) {});
}

} // namespace diorama

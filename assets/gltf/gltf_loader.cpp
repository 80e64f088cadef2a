#include "assets/gltf/gltf_loader.h"

#include "assets/gltf/clips.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/meshopt.h"
#include "assets/gltf/parts.h"
#include "assets/gltf/size_limit.h"
#include "assets/image_pool.h"

namespace diorama {
namespace {

Result<Model> readModel(const std::string& bytes, const fs::path& folder, const LoadContext& context) {
    try {
        Model model;
        gltf::File file = gltf::parseFile(bytes, folder, context);
        gltf::TextureReader textures(file, context, model.problems);
        gltf::checkModelSize(file, textures.decodedBytes());
        gltf::decompressViews(file.data);

        gltf::addExtensionWarnings(file.data, model.problems);

        gltf::MaterialReader materials(file.data, textures);
        const gltf::NodeOrder order = gltf::readNodes(file.data, model);
        gltf::readParts(file.data, order, materials, model);
        model.clips = gltf::readClips(file.data, order, model.skeleton);

        return model;
    } catch (const gltf::Damaged& damage) {
        return failure("{}", damage.what());
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory");
    } catch (const std::exception& error) {
        return failure("it is not valid glTF: {}", error.what());
    }
}

} // namespace

Result<Model> loadGltf(const fs::path& file, const LoadContext& context) {
    context.willRead(file);
    return readAssetFile(file).and_then(
        [&](const std::string& bytes) { return readModel(bytes, file.parent_path(), context); });
}

Result<Model> loadGltf(const fs::path& file, const fs::path& root) {
    ImagePool images;
    return loadGltf(file, LoadContext{root, images});
}

Result<Model> decodeGlb(const std::string& bytes) {
    ImagePool images;
    return readModel(bytes, "/", {"/no files", images});
}

} // namespace diorama

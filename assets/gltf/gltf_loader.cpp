#include "assets/gltf/gltf_loader.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/parts.h"

namespace diorama {

Result<Model> loadGltf(const fs::path& file, const fs::path& root, const ReadListener& willRead) {
    try {
        const gltf::File parsed = gltf::parseFile(file, root, willRead);

        Model model{.ignoredExtensions = parsed.ignoredExtensions};
        const gltf::NodeOrder order = gltf::readNodes(parsed.data, model);
        gltf::readParts(parsed, order, model);
        return model;
    } catch (const gltf::Damaged& damage) {
        return failure("{}", damage.what());
    } catch (const std::exception& error) {
        return failure("it is not valid glTF: {}", error.what());
    }
}

} // namespace diorama

#pragma once

#include "assets/gltf/gltf_file.h"
#include "assets/model.h"

namespace diorama::gltf {

/// A file's textures. An image that cannot be read is a problem of the model, and leaves its textures empty.
class TextureReader {
public:
    /// Reads the images' files, but decodes none yet.
    TextureReader(const File& file, const LoadContext& context, std::vector<ModelProblem>& problems);

    /// What all of them would take once they are decoded.
    double decodedBytes() const;

    /// A negative index gives no texture.
    Texture read(int index, int uvSet, const tinygltf::Value& transform);

    /// The same for a `textureInfo` object within an extension, which tinygltf leaves as plain JSON.
    Texture read(const tinygltf::Value& textureInfo);

private:
    Result<std::string> bytesOfImage(int index) const;
    std::shared_ptr<const Image> imageAt(int index);

    const File& file_;
    const LoadContext& context_;
    std::vector<ModelProblem>& problems_;

    std::map<int, Result<std::string>> files_;
    std::map<int, std::shared_ptr<const Image>> images_;
};

} // namespace diorama::gltf

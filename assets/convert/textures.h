#pragma once

#include "assets/convert/named_files.h"
#include "assets/convert/source.h"
#include "assets/image_pool.h"
#include "assets/pbr_material.h"

namespace diorama::convert {

/// Loads the textures of a source's materials, from inside it or from files.
class TextureLoader {
public:
    TextureLoader(const Source& source, NamedFiles& files, std::vector<std::string>& warnings)
        : source_(source), files_(files), warnings_(warnings) {}

    /// The first of those kinds that the material has. One that cannot be read is a warning, and has no
    /// image.
    Texture load(const aiMaterial& material, std::initializer_list<aiTextureType> kinds);

    /// The files that images were read from.
    const std::map<const Image*, fs::path>& imageFiles() const { return imageFiles_; }

private:
    std::shared_ptr<const Image> imageNamed(const std::string& name);
    Result<std::shared_ptr<const Image>> read(const std::string& name);

    const Source& source_;
    NamedFiles& files_;
    std::vector<std::string>& warnings_;

    ImagePool pool_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
    std::map<const Image*, fs::path> imageFiles_;
};

} // namespace diorama::convert

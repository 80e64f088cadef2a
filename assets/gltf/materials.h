#pragma once

#include "assets/gltf/textures.h"

namespace diorama::gltf {

/// Reads each of a file's materials once.
class MaterialReader {
public:
    MaterialReader(const tinygltf::Model& file, TextureReader& textures);

    const std::vector<std::string>& variants() const { return variants_; }

    /// Gives a part its primitive's material, and those of the variants.
    void assignMaterials(const tinygltf::Primitive& primitive, Part& part);

private:
    /// -1 is glTF's default material.
    const std::shared_ptr<const PbrMaterial>& materialAt(int index);

    const tinygltf::Model& file_;
    TextureReader& textures_;
    std::vector<std::string> variants_;
    std::map<int, std::shared_ptr<const PbrMaterial>> materials_;
};

} // namespace diorama::gltf

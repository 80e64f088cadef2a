#include "assets/gltf/materials.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/material_extensions.h"
#include "assets/gltf/names.h"
#include "assets/gltf/specular_glossiness.h"
#include "assets/gltf/values.h"

namespace diorama::gltf {
namespace {

constexpr std::size_t kMostVariants = 1000;

void readExtensions(const tinygltf::ExtensionMap& extensions, TextureReader& textures, PbrMaterial& out) {
    for (const auto& [extension, key, number] : kExtensionNumbers) {
        out.*number = numberIn(extensionOf(extensions, extension), key, out.*number);
    }
    for (const auto& [extension, key, color] : kExtensionColors) {
        out.*color = vectorIn(extensionOf(extensions, extension), key, out.*color);
    }

    for (const auto& [extension, key, slot] : kExtensionMaps) {
        const tinygltf::Value use = memberOf(extensionOf(extensions, extension), key);
        out.maps.at(slot) = textures.read(use);
        if (slot == kClearcoatNormalMap) {
            out.clearcoatNormalScale = numberIn(use, "scale", 1);
        }
    }
}

PbrMaterial readMaterial(const tinygltf::Material& material, TextureReader& textures) {
    // tinygltf has a type of its own for each kind of use.
    const auto map = [&](const auto& use) {
        return textures.read(use.index, use.texCoord,
                             extensionOf(use.extensions, kTextureTransformExtension));
    };

    const auto& pbr = material.pbrMetallicRoughness;
    const AlphaMode solidMode = material.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque;
    const float strength =
        numberIn(extensionOf(material.extensions, kEmissionExtension), "emissiveStrength", 1);

    PbrMaterial converted{.color = vectorOr(pbr.baseColorFactor, glm::vec4(1)),
                          .emission = vectorOr(material.emissiveFactor, glm::vec3(0)) * strength,
                          .metallic = static_cast<float>(pbr.metallicFactor),
                          .roughness = static_cast<float>(pbr.roughnessFactor),
                          .maps = {map(pbr.baseColorTexture), map(pbr.metallicRoughnessTexture),
                                   map(material.normalTexture), map(material.occlusionTexture),
                                   map(material.emissiveTexture)},
                          .normalScale = static_cast<float>(material.normalTexture.scale),
                          .occlusionStrength = static_cast<float>(material.occlusionTexture.strength),
                          .alphaMode = material.alphaMode == "BLEND" ? AlphaMode::Blend : solidMode,
                          .alphaCutoff = static_cast<float>(material.alphaCutoff),
                          .doubleSided = material.doubleSided,
                          .unlit = material.extensions.contains(kUnlitExtension),
                          .name = material.name};
    readExtensions(material.extensions, textures, converted);

    // Metallic-roughness values beside these were made from them, and need no converting.
    const bool hasOwnMaps = converted.maps[kColorMap].image && converted.maps[kMetallicRoughnessMap].image;
    if (material.extensions.contains(kSpecularGlossinessExtension) && !hasOwnMaps) {
        applySpecularGlossiness(material.extensions.at(kSpecularGlossinessExtension), textures, converted);
    }

    // Without the map that says where, all of it would glow.
    if (material.emissiveTexture.index >= 0 && !converted.maps[kEmissionMap].image) {
        converted.emission = glm::vec3(0);
    }
    return converted;
}

} // namespace

MaterialReader::MaterialReader(const tinygltf::Model& file, TextureReader& textures)
    : file_(file), textures_(textures) {
    for (const tinygltf::Value& variant :
         itemsIn(extensionOf(file.extensions, kVariantsExtension), "variants")) {
        const std::string name = textIn(variant, "name");
        if (variants_.size() < kMostVariants) {
            variants_.push_back(name.empty() || std::ranges::count(variants_, name) > 0
                                    ? std::to_string(variants_.size())
                                    : name);
        }
    }
}

void MaterialReader::assignMaterials(const tinygltf::Primitive& primitive, Part& part) {
    part.material = materialAt(primitive.material);
    if (!primitive.extensions.contains(kVariantsExtension)) {
        return;
    }

    std::vector materials(variants_.size(), part.material);
    for (const tinygltf::Value& mapping : itemsIn(primitive.extensions.at(kVariantsExtension), "mappings")) {
        const int material = indexIn(mapping, "material");
        for (const tinygltf::Value& variant : itemsIn(mapping, "variants")) {
            const int index = variant.IsInt() ? variant.GetNumberAsInt() : -1;
            if (index >= 0 && index < std::ssize(materials) && material < std::ssize(file_.materials)) {
                materials[index] = materialAt(material);
            }
        }
    }
    part.variantMaterials =
        std::make_shared<const std::vector<std::shared_ptr<const PbrMaterial>>>(std::move(materials));
}

const std::shared_ptr<const PbrMaterial>& MaterialReader::materialAt(int index) {
    std::shared_ptr<const PbrMaterial>& converted = materials_[index];
    if (!converted) {
        PbrMaterial read = index < 0
                               ? PbrMaterial{.metallic = 1, .roughness = 1}
                               : readMaterial(checkedItem(file_.materials, index, "material"), textures_);

        // Its name is that of its slot.
        if (read.name.empty()) {
            read.name = index < 0 ? "default" : fmt::format("material {}", index);
        }
        converted = std::make_shared<const PbrMaterial>(std::move(read));
    }
    return converted;
}

} // namespace diorama::gltf

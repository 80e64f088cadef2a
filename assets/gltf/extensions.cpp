#include "assets/gltf/extensions.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/material_extensions.h"
#include "assets/gltf/names.h"
#include "assets/gltf/values.h"
#include <algorithm>

namespace diorama::gltf {
namespace {

constexpr auto kSupportedExtensions = std::to_array<std::string_view>(
    {kDracoExtension, kEmissionExtension, kInstancingExtension, kLightsExtension, kMeshoptExtension,
     kSpecularGlossinessExtension, kTextureTransformExtension, kUnlitExtension, kVariantsExtension,
     kWebpExtension, kAnisotropyExtension, kClearcoatExtension, kIorExtension, kIridescenceExtension,
     kSheenExtension, kSpecularExtension, kTransmissionExtension, kVolumeExtension, "KHR_mesh_quantization"});

/// An extension that is not read, and that changes the look.
struct Omission {
    const char* extension;
    const char* effect;

    /// For one of materials: the member that says how strong it is. Exporters often write it with no effect.
    const char* strength = nullptr;
};

constexpr auto kOmissions = std::to_array<Omission>(
    {{"KHR_materials_diffuse_transmission", "no light shines through it", "diffuseTransmissionFactor"},
     {"KHR_animation_pointer", "its clips move only nodes and morph targets"},
     {"KHR_node_visibility", "its hidden nodes show"},
     {"EXT_lights_image_based", "the scene's sky lights it, and not its own"},
     {"EXT_lights_ies", "its lights have no profile"}});

bool shows(const Omission& omission, const tinygltf::Material& material) {
    return numberIn(extensionOf(material.extensions, omission.extension), omission.strength, 0) > 0;
}

std::size_t mapCountOf(const tinygltf::Material& material) {
    const auto& pbr = material.pbrMetallicRoughness;
    const std::array core{pbr.baseColorTexture.index, pbr.metallicRoughnessTexture.index,
                          material.normalTexture.index, material.occlusionTexture.index,
                          material.emissiveTexture.index};

    return std::ranges::count_if(core, [](int index) { return index >= 0; }) +
           std::ranges::count_if(kExtensionMaps, [&](const auto& map) {
               return extensionOf(material.extensions, map.extension).Has(map.key);
           });
}

const char* remedyFor(std::string_view extension) {
    if (extension.find("_texture_") != std::string_view::npos) {
        return "download or export it again with PNG, JPEG or WebP textures";
    }
    if (extension.ends_with("_compression")) {
        return "download or export it again uncompressed, or with Draco";
    }
    return "download its plain glTF version, or open it in Blender and export it again without that feature";
}

} // namespace

void checkRequiredExtension(const std::string& name) {
    if (std::ranges::count(kSupportedExtensions, name) == 0) {
        throw Damaged(
            fmt::format("it requires the extension {}, which is not supported; {}", name, remedyFor(name)));
    }
}

void addExtensionWarnings(const tinygltf::Model& file, std::vector<ModelProblem>& out) {
    for (const Omission& omission : kOmissions) {
        const auto showsIn = [&](const tinygltf::Material& material) { return shows(omission, material); };
        if (omission.strength != nullptr ? std::ranges::any_of(file.materials, showsIn)
                                         : std::ranges::count(file.extensionsUsed, omission.extension) > 0) {
            out.push_back({.message = fmt::format("it is drawn without the extension {}, so {}",
                                                  omission.extension, omission.effect)});
        }
    }

    for (const tinygltf::Material& material : file.materials) {
        if (mapCountOf(material) > kMostMapsDrawn) {
            out.push_back({.message = fmt::format("its material '{}' has {} maps, and only {} are drawn",
                                                  material.name, mapCountOf(material), kMostMapsDrawn)});
        }
    }
}

} // namespace diorama::gltf

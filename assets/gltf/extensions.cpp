#include "assets/gltf/extensions.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/names.h"
#include "assets/gltf/values.h"
#include <algorithm>

namespace diorama::gltf {
namespace {

constexpr auto kSupportedExtensions = std::to_array<std::string_view>(
    {kDracoExtension, kEmissionExtension, kInstancingExtension, kLightsExtension, kMeshoptExtension,
     kSpecularGlossinessExtension, kTextureTransformExtension, kUnlitExtension, kVariantsExtension,
     kWebpExtension, "KHR_mesh_quantization"});

/// An extension that is not read, and that changes the look.
struct Omission {
    const char* extension;
    const char* effect;

    /// For one of materials: the member that says how strong it is, its default, and the difference from that
    /// which hardly shows. Exporters write many of them with no effect at all.
    const char* strength = nullptr;
    float neutral = 0;
    float unnoticed = 0;
};

constexpr auto kOmissions = std::to_array<Omission>(
    {{"KHR_materials_transmission", "its glass is not see-through", "transmissionFactor"},
     {"KHR_materials_diffuse_transmission", "no light shines through it", "diffuseTransmissionFactor"},
     {"KHR_materials_clearcoat", "it lacks its coat of varnish", "clearcoatFactor"},
     {"KHR_materials_sheen", "its cloth lacks its sheen", "sheenColorFactor"},
     {"KHR_materials_iridescence", "it does not shimmer", "iridescenceFactor"},
     {"KHR_materials_anisotropy", "its highlights are round", "anisotropyStrength"},
     {"KHR_materials_specular", "its highlights have the usual strength", "specularFactor", 1, 0.5f},
     {"KHR_materials_ior", "its highlights have the usual strength", "ior", 1.5f, 0.3f},
     {"KHR_animation_pointer", "its clips move only nodes and morph targets"},
     {"KHR_node_visibility", "its hidden nodes show"},
     {"EXT_lights_image_based", "the scene's sky lights it, and not its own"},
     {"EXT_lights_ies", "its lights have no profile"}});

bool shows(const Omission& omission, const tinygltf::Material& material) {
    const tinygltf::Value extension = extensionOf(material.extensions, omission.extension);
    const glm::vec3 strength = vectorIn(extension, omission.strength,
                                        glm::vec3(numberIn(extension, omission.strength, omission.neutral)));
    return glm::any(glm::greaterThan(glm::abs(strength - omission.neutral), glm::vec3(omission.unnoticed)));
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
}

} // namespace diorama::gltf

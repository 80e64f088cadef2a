#include "assets/gltf/materials.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/values.h"

namespace diorama::gltf {
namespace {

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3x2 uvTransformOf(const tinygltf::Value& transform) {
    const float angle = numberIn(transform, "rotation", 0);
    const glm::vec2 scale = pairIn(transform, "scale", glm::vec2(1));
    return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
            glm::vec2(std::sin(angle), std::cos(angle)) * scale.y, pairIn(transform, "offset", glm::vec2(0))};
}

/// tinygltf has a type of its own for each kind of use.
template <class Use>
Texture readTexture(const File& file, const Use& use) {
    if (use.index < 0) {
        return {};
    }

    const auto& source = checkedItem(file.data.textures, use.index, "texture");
    const auto image = file.images.find(source.source);
    if (image == file.images.end()) {
        throw Damaged(
            fmt::format("the image of texture {} is missing, damaged or neither PNG nor JPEG", use.index));
    }

    const tinygltf::Sampler sampler =
        source.sampler < 0 ? tinygltf::Sampler() : checkedItem(file.data.samplers, source.sampler, "sampler");
    const tinygltf::Value transform = extensionOf(use.extensions, "KHR_texture_transform");
    const int afar = sampler.minFilter;

    return {.image = image->second,
            .wrapU = wrapOf(sampler.wrapS),
            .wrapV = wrapOf(sampler.wrapT),
            .smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
            .smoothFromAfar = afar != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                              afar != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                              afar != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR,
            .mipmapped = afar != TINYGLTF_TEXTURE_FILTER_NEAREST && afar != TINYGLTF_TEXTURE_FILTER_LINEAR,
            .usesSecondUv = indexIn(transform, "texCoord", use.texCoord) == 1,
            .uvTransform = uvTransformOf(transform)};
}

} // namespace

Finish readFinish(const File& file, int index) {
    if (index < 0) {
        return {.metallic = 1, .roughness = 1};
    }

    const auto& material = checkedItem(file.data.materials, index, "material");
    const auto& pbr = material.pbrMetallicRoughness;
    const AlphaMode solidMode = material.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque;
    const float strength =
        numberIn(extensionOf(material.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);

    return {.color = vectorOr(pbr.baseColorFactor, glm::vec4(1)),
            .emission = vectorOr(material.emissiveFactor, glm::vec3(0)) * strength,
            .metallic = static_cast<float>(pbr.metallicFactor),
            .roughness = static_cast<float>(pbr.roughnessFactor),
            .maps = {readTexture(file, pbr.baseColorTexture), readTexture(file, pbr.metallicRoughnessTexture),
                     readTexture(file, material.normalTexture), readTexture(file, material.occlusionTexture),
                     readTexture(file, material.emissiveTexture)},
            .normalScale = static_cast<float>(material.normalTexture.scale),
            .occlusionStrength = static_cast<float>(material.occlusionTexture.strength),
            .alphaMode = material.alphaMode == "BLEND" ? AlphaMode::Blend : solidMode,
            .alphaCutoff = static_cast<float>(material.alphaCutoff),
            .doubleSided = material.doubleSided,
            .unlit = material.extensions.contains("KHR_materials_unlit")};
}

} // namespace diorama::gltf

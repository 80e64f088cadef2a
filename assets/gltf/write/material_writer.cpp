#include "assets/gltf/write/material_writer.h"

#include "assets/gltf/container.h"
#include "assets/gltf/material_extensions.h"
#include "assets/gltf/names.h"
#include <tiny_gltf.h>

namespace diorama::gltf {
namespace {

int wrapModeOf(Wrap wrap) {
    return std::array{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT,
                      TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE}
        .at(static_cast<std::size_t>(wrap));
}

Json samplerOf(const Texture& texture) {
    const auto plainFilter = [](bool smooth) {
        return smooth ? TINYGLTF_TEXTURE_FILTER_LINEAR : TINYGLTF_TEXTURE_FILTER_NEAREST;
    };
    const int mipmapFilter = texture.smoothFromAfar ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR
                                                    : TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
    return {{"wrapS", wrapModeOf(texture.wrapU)},
            {"wrapT", wrapModeOf(texture.wrapV)},
            {"magFilter", plainFilter(texture.smooth)},
            {"minFilter", texture.mipmapped ? mipmapFilter : plainFilter(texture.smoothFromAfar)}};
}

Json uvTransformJson(const glm::mat3x2& transform) {
    // An axis that is only mirrored needs no turn.
    const float sign = transform[0].x < 0 ? -1 : 1;
    const float angle = std::atan2(-transform[0].y * sign, transform[0].x * sign) + 0.0f;
    const glm::vec2 scale(glm::length(transform[0]) * sign,
                          glm::dot(transform[1], {std::sin(angle), std::cos(angle)}));
    return {{"offset", listOf(transform[2])}, {"rotation", angle}, {"scale", listOf(scale)}};
}

} // namespace

int MaterialWriter::add(const PbrMaterial& material) {
    const auto [known, isNew] = materials_.try_emplace(&material);
    if (isNew) {
        known->second = output_.addOnce("materials", describe(material));
    }
    return known->second;
}

Json MaterialWriter::describe(const PbrMaterial& material) {
    Json written{{"doubleSided", material.doubleSided}};
    Json& pbr = written["pbrMetallicRoughness"] = {
        {"baseColorFactor", listOf(glm::clamp(material.color, 0.0f, 1.0f))},
        {"metallicFactor", std::clamp(material.metallic, 0.0f, 1.0f)},
        {"roughnessFactor", std::clamp(material.roughness, 0.0f, 1.0f)}};
    if (!material.name.empty()) {
        written["name"] = material.name;
    }

    const auto addMap = [&](MapSlot slot, Json& owner, const char* key, const Json& more = Json::object()) {
        if (material.maps.at(slot).image) {
            (owner[key] = useOf(material.maps.at(slot))).update(more);
        }
    };
    addMap(kColorMap, pbr, "baseColorTexture");
    addMap(kMetallicRoughnessMap, pbr, "metallicRoughnessTexture");
    addMap(kNormalMap, written, "normalTexture", {{"scale", material.normalScale}});
    addMap(kOcclusionMap, written, "occlusionTexture",
           {{"strength", std::clamp(material.occlusionStrength, 0.0f, 1.0f)}});
    addMap(kEmissionMap, written, "emissiveTexture");

    const float glow = std::max({material.emission.r, material.emission.g, material.emission.b});
    if (glow > 0) {
        written["emissiveFactor"] = listOf(glm::max(material.emission, 0.0f) / std::max(glow, 1.0f));
    }
    if (glow > 1) {
        output_.extend(written, kEmissionExtension)["emissiveStrength"] = glow;
    }

    if (material.alphaMode == AlphaMode::Mask) {
        written.update({{"alphaMode", "MASK"}, {"alphaCutoff", std::max(material.alphaCutoff, 0.0f)}});
    } else if (material.alphaMode == AlphaMode::Blend) {
        written["alphaMode"] = "BLEND";
    }
    if (material.unlit) {
        output_.extend(written, kUnlitExtension);
    }
    addExtensions(material, written);
    return written;
}

void MaterialWriter::addExtensions(const PbrMaterial& material, Json& written) {
    const PbrMaterial plain;
    for (const auto& [extension, key, number] : kExtensionNumbers) {
        if (material.*number != plain.*number) {
            output_.extend(written, extension)[key] = material.*number;
        }
    }
    for (const auto& [extension, key, color] : kExtensionColors) {
        if (material.*color != plain.*color) {
            output_.extend(written, extension)[key] = listOf(material.*color);
        }
    }

    for (const auto& [extension, key, slot] : kExtensionMaps) {
        if (material.maps.at(slot).image) {
            Json& use = output_.extend(written, extension)[key] = useOf(material.maps.at(slot));
            if (slot == kClearcoatNormalMap) {
                use["scale"] = material.clearcoatNormalScale;
            }
        }
    }
}

Json MaterialWriter::useOf(const Texture& texture) {
    const int sampler = output_.addOnce("samplers", samplerOf(texture));
    Json use{
        {"index", output_.addOnce("textures", {{"source", addImage(*texture.image)}, {"sampler", sampler}})}};
    if (texture.usesSecondUv) {
        use["texCoord"] = 1;
    }
    if (texture.uvTransform != glm::mat3x2(1)) {
        output_.extend(use, kTextureTransformExtension) = uvTransformJson(texture.uvTransform);
    }
    return use;
}

int MaterialWriter::addImage(const Image& image) {
    const auto [known, isNew] = images_.try_emplace(&image);
    if (!isNew) {
        return known->second;
    }

    if (const auto link = model_.imageLinks.find(&image); link != model_.imageLinks.end()) {
        return known->second = output_.addOnce("images", {{"uri", uriOfPath(link->second)}});
    }

    const int view = output_.addView(image.file.empty() ? encodePng(image) : image.file);
    return known->second =
               output_.addOnce("images", {{"bufferView", view},
                                          {"mimeType", isJpeg(image.file) ? "image/jpeg" : "image/png"}});
}

} // namespace diorama::gltf

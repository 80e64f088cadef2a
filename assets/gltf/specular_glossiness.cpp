#include "assets/gltf/specular_glossiness.h"

#include "assets/gltf/values.h"
#include <glm/gtc/color_space.hpp>

namespace diorama::gltf {
namespace {

/// What all that is not metal reflects head-on.
constexpr float kDielectric = 0.04f;

struct BaseAndMetal {
    glm::vec3 base;
    float metallic;
};

float brightnessOf(const glm::vec3& color) {
    return std::sqrt(glm::dot(color * color, {0.299f, 0.587f, 0.114f}));
}

/// The metallic model has diffuse = base * (1 - dielectric) * (1 - metallic), and specular = mix(dielectric,
/// base, metallic). Together those are a quadratic in metallic.
BaseAndMetal solveMetallic(const glm::vec3& diffuse, const glm::vec3& specular) {
    const float shine = brightnessOf(specular);
    if (shine <= kDielectric + 1e-3f) {
        return {diffuse, 0};
    }

    const glm::vec3 scattered =
        diffuse * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - kDielectric);
    const float linear = brightnessOf(scattered) + shine - 2 * kDielectric;
    const float root = std::sqrt(linear * linear + 4 * kDielectric * (shine - kDielectric));
    const float metallic = std::clamp((root - linear) / (2 * kDielectric), 1e-4f, 1.0f);

    const glm::vec3 ofDielectric = scattered / std::max(1 - metallic, 1e-4f);
    const glm::vec3 ofMetal = (specular - kDielectric * (1 - metallic)) / metallic;
    return {glm::clamp(glm::mix(ofDielectric, ofMetal, metallic * metallic), 0.0f, 1.0f), metallic};
}

glm::vec4 linearTexelOf(const Texture& texture, const glm::vec2& place) {
    return texture.image ? glm::convertSRGBToLinear(texture.image->at(place)) : glm::vec4(1);
}

} // namespace

void applySpecularGlossiness(const tinygltf::Value& extension, TextureReader& textures,
                             PbrMaterial& material) {
    const glm::vec4 diffuse = vectorIn(extension, "diffuseFactor", glm::vec4(1));
    const glm::vec4 specular(vectorIn(extension, "specularFactor", glm::vec3(1)),
                             numberIn(extension, "glossinessFactor", 1));
    const Texture diffuseMap = textures.read(memberOf(extension, "diffuseTexture"));
    const Texture specularMap = textures.read(memberOf(extension, "specularGlossinessTexture"));

    material.maps[kColorMap] = diffuseMap;
    material.maps[kMetallicRoughnessMap] = specularMap;
    if (!specularMap.image) {
        const BaseAndMetal solved = solveMetallic(diffuse, specular);
        material.color = {solved.base, diffuse.a};
        material.metallic = solved.metallic;
        material.roughness = 1 - specular.a;
        return;
    }

    const auto solveAt = [&](const glm::vec2& place) {
        return solveMetallic(diffuse * linearTexelOf(diffuseMap, place),
                             specular * linearTexelOf(specularMap, place));
    };
    const auto colorAt = [&](const glm::vec2& place) {
        return glm::vec4(glm::convertLinearToSRGB(solveAt(place).base), linearTexelOf(diffuseMap, place).a);
    };
    const auto metallicRoughnessAt = [&](const glm::vec2& place) {
        return glm::vec4(1, 1 - specular.a * specularMap.image->at(place).a, solveAt(place).metallic, 1);
    };

    material.color = {1, 1, 1, diffuse.a};
    material.metallic = 1;
    material.roughness = 1;

    Texture& colorMap = material.maps[kColorMap] = diffuseMap.image ? diffuseMap : specularMap;
    colorMap.image = std::make_shared<const Image>(paintImage(colorMap.image->size(), colorAt));
    material.maps[kMetallicRoughnessMap].image =
        std::make_shared<const Image>(paintImage(specularMap.image->size(), metallicRoughnessAt));
}

} // namespace diorama::gltf

#include "assets/convert/materials.h"

#include "assets/convert/texture_maps.h"
#include <algorithm>
#include <assimp/ObjMaterial.h>

namespace diorama::convert {
namespace {

/// The parameters are those of Assimp's keys.
std::optional<float> numberOf(const aiMaterial& material, const char* key, unsigned kind, unsigned index) {
    float number = 0;
    return material.Get(key, kind, index, number) == AI_SUCCESS && std::isfinite(number)
               ? std::optional(number)
               : std::nullopt;
}

std::optional<glm::vec3> colorOf(const aiMaterial& material, const char* key, unsigned kind, unsigned index) {
    aiColor3D color;
    return material.Get(key, kind, index, color) == AI_SUCCESS ? std::optional(toGlm(color)) : std::nullopt;
}

class MaterialConverter {
public:
    MaterialConverter(const aiMaterial& material, const Source& source, TextureLoader& textures)
        : material_(material), source_(source), textures_(textures) {}

    PbrMaterial convert(bool hasVertexColors) && {
        const std::string name = material_.GetName().C_Str();
        const bool isMadeUp = name.empty() || name == AI_DEFAULT_MATERIAL_NAME;
        pbr_.name = isMadeUp ? "" : name;

        addColor(isMadeUp && hasVertexColors);
        addOpacity();
        addMetallicRoughness();
        addNormals();
        addEmission();
        pbr_.maps[kOcclusionMap] = textures_.load(material_, {aiTextureType_AMBIENT_OCCLUSION});

        // Blender shows both sides, and only its glTF says so. A leaf or a fence has two sides anywhere.
        int twoSided = 0;
        material_.Get(AI_MATKEY_TWOSIDED, twoSided);
        pbr_.doubleSided = twoSided != 0 || source_.isFromBlender || pbr_.alphaMode == AlphaMode::Mask;
        return std::move(pbr_);
    }

private:
    void addColor(bool isWhite) {
        const glm::vec3 color =
            colorOf(material_, AI_MATKEY_BASE_COLOR)
                .value_or(colorOf(material_, AI_MATKEY_COLOR_DIFFUSE).value_or(glm::vec3(0.8f)));
        pbr_.maps[kColorMap] = textures_.load(material_, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});

        // A texture replaces the colour. Only in OBJ can a colour tint it, and a grey there is just a
        // default.
        const bool tints = source_.is(".obj") && glm::distance(color, glm::vec3(color.r)) > 0.01f;
        pbr_.color = {isWhite || (pbr_.maps[kColorMap].image && !tints) ? glm::vec3(1) : color, 1};
    }

    void addOpacity() {
        Texture& colors = pbr_.maps[kColorMap];
        if (const Texture opacity = textures_.load(material_, {aiTextureType_OPACITY}); opacity.image) {
            const std::shared_ptr<const Image> merged = withOpacity(colors.image, opacity.image);
            if (!colors.image) {
                colors = opacity;
            }
            colors.image = merged;
            pbr_.alphaMode = alphaModeFor(*merged);
            return;
        }

        // Exporters disagree on whether 0 is clear or solid, and nobody means a thing to be invisible.
        if (const float opacity = numberOf(material_, AI_MATKEY_OPACITY).value_or(1);
            opacity > 0 && opacity < 1) {
            pbr_.color.a = opacity;
            pbr_.alphaMode = AlphaMode::Blend;
        } else if (source_.is(".dae") && colors.image && alphaModeFor(*colors.image) == AlphaMode::Mask) {
            // Few exporters of Collada name an opacity map.
            pbr_.alphaMode = AlphaMode::Mask;
        }
    }

    float roughness() const {
        if (const auto given = numberOf(material_, AI_MATKEY_ROUGHNESS_FACTOR); given && *given >= 0) {
            return *given;
        }

        const float shininess = std::max(numberOf(material_, AI_MATKEY_SHININESS).value_or(0), 0.0f);
        if (source_.isFromBlender && source_.is(".obj")) {
            return 1 - std::sqrt(shininess / 1000);
        }

        // The highlight of a Blinn-Phong exponent is about as wide as this.
        return shininess > 0 ? std::pow(2 / (shininess + 2), 0.25f) : PbrMaterial().roughness;
    }

    float metallic() const {
        if (const auto given = numberOf(material_, AI_MATKEY_METALLIC_FACTOR);
            given || !source_.isFromBlender) {
            return given.value_or(0);
        }
        if (!source_.is(".obj")) {
            return numberOf(material_, AI_MATKEY_REFLECTIVITY).value_or(0);
        }

        // Blender writes it as the ambient colour, with one of the lighting models that reflect.
        int lighting = 0;
        material_.Get(AI_MATKEY_OBJ_ILLUM, lighting);
        return lighting == 3 || lighting == 6
                   ? colorOf(material_, AI_MATKEY_COLOR_AMBIENT).value_or(glm::vec3(0)).r
                   : 0;
    }

    void addMetallicRoughness() {
        const Texture metal = textures_.load(material_, {aiTextureType_METALNESS});
        const Texture rough =
            textures_.load(material_, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS});
        pbr_.metallic = metal.image ? 1 : metallic();
        pbr_.roughness = rough.image ? 1 : roughness();
        if (!metal.image && !rough.image) {
            return;
        }

        // Blender puts its map of roughness where others have gloss.
        const bool isGloss =
            material_.GetTextureCount(aiTextureType_DIFFUSE_ROUGHNESS) == 0 && !source_.isFromBlender;
        Texture& packed = pbr_.maps[kMetallicRoughnessMap] = rough.image ? rough : metal;
        packed.image = std::make_shared<const Image>(
            packMetallicRoughness(metal.image.get(), rough.image.get(), isGloss));
    }

    void addNormals() {
        Texture& normals = pbr_.maps[kNormalMap] = textures_.load(
            material_, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        if (normals.image) {
            normals.image = asNormalMap(normals.image);
            pbr_.normalScale = numberOf(material_, AI_MATKEY_OBJ_BUMPMULT_HEIGHT(0))
                                   .value_or(numberOf(material_, AI_MATKEY_BUMPSCALING).value_or(1));
        }
    }

    void addEmission() {
        pbr_.emission = colorOf(material_, AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
        pbr_.maps[kEmissionMap] =
            textures_.load(material_, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        if (pbr_.maps[kEmissionMap].image) {
            pbr_.emission = glm::vec3(std::max({pbr_.emission.r, pbr_.emission.g, pbr_.emission.b, 1.0f}));
        }
    }

    const aiMaterial& material_;
    const Source& source_;
    TextureLoader& textures_;
    PbrMaterial pbr_;
};

} // namespace

PbrMaterial convertMaterial(const aiMaterial& material, const Source& source, TextureLoader& textures,
                            bool hasVertexColors) {
    return MaterialConverter(material, source, textures).convert(hasVertexColors);
}

} // namespace diorama::convert

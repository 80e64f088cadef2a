#pragma once

#include "assets/image.h"

#include <glm/glm.hpp>

#include <array>
#include <memory>

namespace diorama {

enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };

struct Texture {
    /// Null for no texture.
    std::shared_ptr<const Image> image;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;

    /// When it is magnified, and when it is minified.
    bool smooth = true;
    bool smoothFromAfar = true;
    bool mipmapped = true;

    bool usesSecondUv = false;
    glm::mat3x2 uvTransform{1};
};

/// The places in `PbrMaterial::maps`.
enum MapSlot : std::uint8_t {
    kColorMap,
    kMetallicRoughnessMap,
    kNormalMap,
    kOcclusionMap,
    kEmissionMap,
    kMapSlots
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// A metallic-roughness material, as in glTF. Colours are linear.
struct PbrMaterial {
    glm::vec4 color{1};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 0.6f;

    std::array<Texture, kMapSlots> maps;
    float normalScale = 1;
    float occlusionStrength = 1;

    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool doubleSided = false;
    bool unlit = false;

    std::string name;

    /// The factor that a material's `tiling` has put into the transforms of its maps.
    float tiling = 1;
};

} // namespace diorama

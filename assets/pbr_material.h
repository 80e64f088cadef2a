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

    kTransmissionMap,
    kThicknessMap,
    kSpecularMap,
    kSpecularColorMap,
    kClearcoatMap,
    kClearcoatRoughnessMap,
    kClearcoatNormalMap,
    kSheenColorMap,
    kSheenRoughnessMap,
    kIridescenceMap,
    kIridescenceThicknessMap,
    kAnisotropyMap,
    kMapSlots
};

/// Those that need no extension of glTF. They come first.
inline constexpr std::size_t kCoreMapSlots = kEmissionMap + 1;

/// A shader may read 16 textures, and lighting takes the rest.
inline constexpr std::size_t kMostMapsDrawn = 8;

struct SurfaceFunction;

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

    // As the extensions of glTF with these names define them.
    float ior = 1.5f;
    float specular = 1;
    glm::vec3 specularColor{1};
    float transmission = 0;
    float thickness = 0;
    float attenuationDistance = std::numeric_limits<float>::infinity();
    glm::vec3 attenuationColor{1};
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float clearcoatNormalScale = 1;
    glm::vec3 sheenColor{0};
    float sheenRoughness = 0;
    float iridescence = 0;
    float iridescenceIor = 1.3f;
    float thinnestFilm = 100;
    float thickestFilm = 400;
    float anisotropy = 0;
    float anisotropyRotation = 0;

    /// Null for none. It has a value for each of its parameters.
    std::shared_ptr<const SurfaceFunction> function;
    std::vector<glm::vec4> parameters;

    /// For a function that blends more pictures than there are maps: square ones, stacked from the top. It
    /// reads them as the arrays `map6`, which has colours, and `map7`, so the material may have only six
    /// maps.
    std::array<std::shared_ptr<const Image>, 2> stacks;

    std::string name;

    /// The factor that a material's `tiling` has put into the transforms of its maps.
    float tiling = 1;
};

} // namespace diorama

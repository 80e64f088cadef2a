#pragma once

#include "assets/gltf/names.h"
#include "assets/pbr_material.h"

namespace diorama::gltf {

// Where a PbrMaterial keeps the members of each extension, for the reader and the writer alike.

template <class Place>
struct ExtensionMember {
    const char* extension;
    const char* key;
    Place place;
};

inline constexpr auto kExtensionNumbers = std::to_array<ExtensionMember<float PbrMaterial::*>>(
    {{kIorExtension, "ior", &PbrMaterial::ior},
     {kSpecularExtension, "specularFactor", &PbrMaterial::specular},
     {kTransmissionExtension, "transmissionFactor", &PbrMaterial::transmission},
     {kVolumeExtension, "thicknessFactor", &PbrMaterial::thickness},
     {kVolumeExtension, "attenuationDistance", &PbrMaterial::attenuationDistance},
     {kClearcoatExtension, "clearcoatFactor", &PbrMaterial::clearcoat},
     {kClearcoatExtension, "clearcoatRoughnessFactor", &PbrMaterial::clearcoatRoughness},
     {kSheenExtension, "sheenRoughnessFactor", &PbrMaterial::sheenRoughness},
     {kIridescenceExtension, "iridescenceFactor", &PbrMaterial::iridescence},
     {kIridescenceExtension, "iridescenceIor", &PbrMaterial::iridescenceIor},
     {kIridescenceExtension, "iridescenceThicknessMinimum", &PbrMaterial::thinnestFilm},
     {kIridescenceExtension, "iridescenceThicknessMaximum", &PbrMaterial::thickestFilm},
     {kAnisotropyExtension, "anisotropyStrength", &PbrMaterial::anisotropy},
     {kAnisotropyExtension, "anisotropyRotation", &PbrMaterial::anisotropyRotation}});

inline constexpr auto kExtensionColors = std::to_array<ExtensionMember<glm::vec3 PbrMaterial::*>>(
    {{kSpecularExtension, "specularColorFactor", &PbrMaterial::specularColor},
     {kVolumeExtension, "attenuationColor", &PbrMaterial::attenuationColor},
     {kSheenExtension, "sheenColorFactor", &PbrMaterial::sheenColor}});

inline constexpr auto kExtensionMaps = std::to_array<ExtensionMember<MapSlot>>(
    {{kTransmissionExtension, "transmissionTexture", kTransmissionMap},
     {kVolumeExtension, "thicknessTexture", kThicknessMap},
     {kSpecularExtension, "specularTexture", kSpecularMap},
     {kSpecularExtension, "specularColorTexture", kSpecularColorMap},
     {kClearcoatExtension, "clearcoatTexture", kClearcoatMap},
     {kClearcoatExtension, "clearcoatRoughnessTexture", kClearcoatRoughnessMap},
     {kClearcoatExtension, "clearcoatNormalTexture", kClearcoatNormalMap},
     {kSheenExtension, "sheenColorTexture", kSheenColorMap},
     {kSheenExtension, "sheenRoughnessTexture", kSheenRoughnessMap},
     {kIridescenceExtension, "iridescenceTexture", kIridescenceMap},
     {kIridescenceExtension, "iridescenceThicknessTexture", kIridescenceThicknessMap},
     {kAnisotropyExtension, "anisotropyTexture", kAnisotropyMap}});

} // namespace diorama::gltf

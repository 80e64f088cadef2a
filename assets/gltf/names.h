#pragma once

#include <array>
#include <string_view>

namespace diorama::gltf {

// What glTF calls things, for the reader and the writer alike.

/// By Track::Property.
inline constexpr auto kTrackPaths =
    std::to_array<std::string_view>({"translation", "rotation", "scale", "weights"});

/// By Interpolation.
inline constexpr auto kInterpolationNames =
    std::to_array<std::string_view>({"STEP", "LINEAR", "CUBICSPLINE"});

inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";
inline constexpr const char* kEmissionExtension = "KHR_materials_emissive_strength";
inline constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";
inline constexpr const char* kLightsExtension = "KHR_lights_punctual";
inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* kSpecularGlossinessExtension = "KHR_materials_pbrSpecularGlossiness";
inline constexpr const char* kTextureTransformExtension = "KHR_texture_transform";
inline constexpr const char* kUnlitExtension = "KHR_materials_unlit";
inline constexpr const char* kVariantsExtension = "KHR_materials_variants";
inline constexpr const char* kWebpExtension = "EXT_texture_webp";

inline constexpr const char* kAnisotropyExtension = "KHR_materials_anisotropy";
inline constexpr const char* kClearcoatExtension = "KHR_materials_clearcoat";
inline constexpr const char* kIorExtension = "KHR_materials_ior";
inline constexpr const char* kIridescenceExtension = "KHR_materials_iridescence";
inline constexpr const char* kSheenExtension = "KHR_materials_sheen";
inline constexpr const char* kSpecularExtension = "KHR_materials_specular";
inline constexpr const char* kTransmissionExtension = "KHR_materials_transmission";
inline constexpr const char* kVolumeExtension = "KHR_materials_volume";

/// The `generator` of the models that we convert, and of the scenes that we export.
inline constexpr const char* kOwnGenerator = "Diorama";
inline constexpr const char* kExportGenerator = "Diorama export";

} // namespace diorama::gltf

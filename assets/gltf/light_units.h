#pragma once

#include <tiny_gltf.h>

namespace diorama::gltf {

/// Blender takes a watt to be this many lumens, in both directions. We write lights as it does.
inline constexpr double kLumensPerWatt = 683;

/// The intensity that a file means by one lux of a sun, and by one candela of a lamp.
struct LightUnits {
    double sun;
    double lamp;
};

/// glTF leaves the exposure to the viewer, so they depend on what wrote the file and on how bright its lights
/// are.
LightUnits lightUnitsOf(const tinygltf::Model& file);

} // namespace diorama::gltf

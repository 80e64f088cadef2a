#pragma once

#include "assets/geometry.h"

namespace tinygltf {
class Model;
struct Primitive;
} // namespace tinygltf

namespace diorama::gltf {

/// Strips, fans and loops come out as plain lists.
Geometry readGeometry(const tinygltf::Model& file, const tinygltf::Primitive& primitive);

} // namespace diorama::gltf

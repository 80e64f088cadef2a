#pragma once

#include <tiny_gltf.h>

namespace diorama::gltf {

/// The size of a buffer view once it is decompressed, or 0 if it is not compressed.
double decompressedSizeOf(const tinygltf::BufferView& view);

/// Gives each compressed view a plain buffer of its own. Throws Damaged.
void decompressViews(tinygltf::Model& file);

} // namespace diorama::gltf

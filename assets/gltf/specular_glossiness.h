#pragma once

#include "assets/gltf/textures.h"

namespace diorama::gltf {

/// Gives a material the metallic-roughness values that look most like that extension's.
void applySpecularGlossiness(const tinygltf::Value& extension, TextureReader& textures,
                             PbrMaterial& material);

} // namespace diorama::gltf

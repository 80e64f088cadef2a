#pragma once

#include "assets/convert/textures.h"

namespace diorama::convert {

/// The metallic-roughness material that looks most like it. For a mesh with colours of its own, a material
/// that Assimp has only made up is white.
PbrMaterial convertMaterial(const aiMaterial& material, const Source& source, TextureLoader& textures,
                            bool hasVertexColors);

} // namespace diorama::convert

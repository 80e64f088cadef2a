#pragma once

#include "assets/pbr_material.h"

namespace diorama::convert {

// Older formats keep in separate images what glTF packs into one.

/// The colours with an opacity map as their alpha. Without colours it is white.
std::shared_ptr<const Image> withOpacity(const std::shared_ptr<const Image>& colors,
                                         const std::shared_ptr<const Image>& opacity);

/// Opaque if the image has no alpha, a mask if nearly all pixels are either solid or clear, and otherwise a
/// blend.
AlphaMode alphaModeFor(const Image& image);

/// Either may be null. A map of gloss is the opposite of one of roughness.
Image packMetallicRoughness(const Image* metallic, const Image* roughness, bool isGloss);

/// A "bump" map is a normal map in some programs, and a grey map of heights in others.
std::shared_ptr<const Image> asNormalMap(const std::shared_ptr<const Image>& bump);

} // namespace diorama::convert

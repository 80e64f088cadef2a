#pragma once

#include "assets/files.h"

#include <algorithm>
#include <array>

namespace diorama {

/// The model formats that become .glb files when they are imported.
inline constexpr std::array kConvertedExtensions{".obj", ".fbx", ".dae", ".stl", ".ply"};

inline bool needsConverting(const fs::path& file) {
    return std::ranges::count(kConvertedExtensions, extensionOf(file)) > 0;
}

} // namespace diorama

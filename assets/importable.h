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

/// The other formats say neither how long their unit is nor which way is up.
inline bool saysItsUnits(const fs::path& file) {
    return !needsConverting(file) || extensionOf(file) == ".fbx" || extensionOf(file) == ".dae";
}

/// What the user says of a file that does not.
struct ImportUnits {
    /// Metres to one of its units.
    float scale = 1;
    bool isZUp = false;
};

} // namespace diorama

#pragma once

#include "assets/convert/named_files.h"
#include "assets/convert/source.h"
#include <memory>

namespace diorama::convert {

struct ReadScene {
    std::unique_ptr<aiScene> scene;
    ShownNames shownNames;
};

/// Reads a file with Assimp. Its faces are points, lines and triangles, whose indices are valid.
/// Adds a warning for a file of materials that is missing.
Result<ReadScene> readScene(const fs::path& file, NamedFiles& files, std::vector<std::string>& warnings);

} // namespace diorama::convert

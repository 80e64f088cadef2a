#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

enum class NewFile : unsigned char { Script, Material, Folder };

/// A project path in `folder` that no file has: the stem, numbered if need be, and then the ending.
std::string freePathIn(const fs::path& root, const std::string& folder, const QString& stem,
                       const QString& ending);

/// Makes one from a template under a free name, and gives its project path.
Result<std::string> makeNewFile(const fs::path& root, const std::string& folder, NewFile kind);

} // namespace diorama

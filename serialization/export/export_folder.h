#pragma once

#include "assets/files.h"

#include <map>
#include <variant>

namespace diorama {

/// By project path: the file to copy, or the text to write.
using ExportContents = std::map<std::string, std::variant<fs::path, std::string>>;

Result<std::string> bytesOf(const ExportContents::mapped_type& content);

/// Whether an export has written that folder.
bool isExportFolder(const fs::path& folder);

/// Replaces what the last export wrote to a folder, and never touches any other file.
Result<void> writeExportFolder(const fs::path& destination, const ExportContents& contents);

} // namespace diorama

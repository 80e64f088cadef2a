#pragma once

#include "assets/files.h"

namespace diorama {

/// Replaces a file's content so that, whatever happens, it holds all of the old or all of the new.
/// It keeps the file's permissions, and writes through a symbolic link.
Result<void> writeAtomically(const fs::path& file, std::string_view content);

/// Returns once a file, or a folder's list of files, would survive a power cut.
std::error_code syncToDisk(const fs::path& path);

} // namespace diorama

#pragma once

#include "serialization/export.h"

#include <set>

namespace diorama {

/// The project paths that an export takes: `needed`, and whatever else of the project is for the game.
std::set<std::string> chooseFiles(const Schema& schema, const Project& project, std::set<std::string> needed,
                                  const ExportOptions& options);

/// Whether reading a project path would give a file from outside the project, a hidden one, or one of another
/// kind.
bool isMisleadingLink(const fs::path& root, const std::string& path);

} // namespace diorama

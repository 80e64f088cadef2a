#pragma once

#include "assets/files.h"

namespace diorama {

/// Whether a project lies in a clone that does not merge its scenes with today's driver, nor with one of the
/// user's own.
bool needsGitSetup(const fs::path& project);

/// Sets up the merge driver in the clone that holds a project, and the attribute that asks for it.
/// Doing it again changes nothing.
Result<void> setUpGit(const fs::path& project);

} // namespace diorama

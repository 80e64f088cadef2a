#pragma once

#include "assets/files.h"

#include <map>

namespace diorama {

// What lies beside the programs, in a build and in an installation alike: bin/, lib/diorama/ and
// share/diorama/.

/// Where the running program is. Empty if the system doesn't tell.
fs::path programFolder();

/// Has the examples and the manual, laid out as in the source tree.
fs::path sharedFolder();

/// By the path that each has in an exported game: the player, its libraries and their licences.
using PlayerFiles = std::map<std::string, fs::path>;

Result<PlayerFiles> findPlayer();

/// The names of the example projects.
std::vector<std::string> exampleNames();

/// The folder of an example's copy within `folder`. One that is there already stays as it is.
Result<fs::path> copyOfExample(const std::string& name, const fs::path& folder);

} // namespace diorama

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

enum class Platform : unsigned char { Linux, Web };

/// What makes an exported game start by itself. One without files leaves it a plain project.
struct Player {
    Platform platform = Platform::Linux;

    /// By name: the program and its libraries, or the web page's parts, and their licences.
    std::map<std::string, fs::path> files;
};

Result<Player> findPlayer(Platform platform);

/// The names of the example projects.
std::vector<std::string> exampleNames();

/// The folder of an example's copy within `folder`. One that is there already stays as it is.
Result<fs::path> copyOfExample(const std::string& name, const fs::path& folder);

} // namespace diorama

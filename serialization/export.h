#pragma once

#include "serialization/game.h"
#include "serialization/installation.h"

namespace diorama {

/// Checks a target, then writes a project folder that runs anywhere, with the target as its main scene.
/// Exporting again replaces what the last export wrote there, and never touches any other file.
bool exportTarget(const Schema& schema, const Target& target, const fs::path& destination,
                  Diagnostics& diagnostics, const PlayerFiles& player = {});

/// The same for a scene that is open in an editor, and may differ from the file at its project path.
bool exportScene(const Schema& schema, const Project& project, const std::string& scenePath, SourceMap text,
                 const fs::path& destination, Diagnostics& diagnostics, const PlayerFiles& player = {});

} // namespace diorama

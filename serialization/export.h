#pragma once

#include "serialization/game.h"
#include "serialization/installation.h"

namespace diorama {

/// A file or a folder of the project that an export did not take.
struct LeftOut {
    enum class Reason : unsigned char { OtherKind, Unused, Ignored, Hidden, Link, OtherProject, Backup };

    /// From the project's root. That of a folder ends in a slash.
    std::string path;
    Reason reason = Reason::OtherKind;
};

/// A line for each reason, with the first few paths.
Names describeLeftOut(std::span<const LeftOut> all);

struct ExportOptions {
    /// Leaves out the scenes and assets that the first scene doesn't lead to.
    bool usedOnly = false;

    std::function<void(const LeftOut&)> onLeftOut;

    /// Gets the project paths that the game needs, and may add errors, which stop the export.
    std::function<void(const std::vector<fs::path>& paths, Diagnostics&)> checkFiles;
};

/// Checks a target, then writes a project folder that runs anywhere, with the target as its main scene.
/// Exporting again replaces what the last export wrote there, and never touches any other file.
bool exportTarget(const Schema& schema, const Target& target, const fs::path& destination,
                  Diagnostics& diagnostics, const Player& player = {}, const ExportOptions& options = {});

/// The same for a scene that is open in an editor, and may differ from the file at its project path.
bool exportScene(const Schema& schema, const Project& project, const std::string& scenePath, SourceMap text,
                 const fs::path& destination, Diagnostics& diagnostics, const Player& player = {},
                 const ExportOptions& options = {});

} // namespace diorama

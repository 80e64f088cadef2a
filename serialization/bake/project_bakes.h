#pragma once

#include "engine/light_volume/components.h"
#include "serialization/project.h"
#include <stop_token>

namespace diorama {

/// Writes a volume's bake to its project path, and has git ignore all bakes.
Result<void> writeBake(const fs::path& root, const std::string& path, const ProbeSet& probes);

struct BakeOptions {
    /// Whether to bake those that are up to date too.
    bool redoesAll = false;

    /// Hears of each live volume when it is done. It gets null for one that was up to date.
    std::function<void(const fs::path& scene, const std::string& volume, const ProbeSet* baked)> onVolume =
        [](const auto& /*scene*/, const auto& /*volume*/, const auto* /*baked*/) {};

    /// Gets a number from 0 to 1 for the volume that is being baked, on any thread.
    std::function<void(float)> onProgress = [](float /*done*/) {};

    std::stop_token stop;

    /// What the editor has for the target's scene, in place of its file.
    std::optional<std::string> unsavedText;

    /// False in the editor, whose unsaved scenes may have volumes of their own.
    bool deletesUnused = true;
};

/// Bakes the live volumes of a scene, or of every scene of a whole project. For a project, it also deletes
/// the bakes of volumes that are gone.
void bakeTarget(const Schema& schema, const Target& target, const BakeOptions& options,
                Diagnostics& diagnostics);

} // namespace diorama

#pragma once

#include "engine/scene/scene.h"
#include "engine/schema/diagnostic.h"

#include <functional>

namespace diorama {

struct LoadedScene {
    Scene scene;
    /// Places diagnostics in its file.
    std::function<void(std::span<Diagnostic>)> locate;
};

/// How a World reaches whoever runs it.
struct WorldServices {
    /// False for a World that is only looked at, as in the editor. No script runs in it.
    bool plays = true;
    /// Takes a line that a script printed, with the file and line where it did.
    std::function<void(std::string_view text, const Diagnostic& place)> print;
    /// Takes what goes wrong while it runs.
    std::function<void(const Diagnostic&)> report;
    /// Reads the scene at a project path.
    std::function<std::optional<LoadedScene>(const std::string& path, Diagnostics&)> readScene;
};

} // namespace diorama

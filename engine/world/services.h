#pragma once

#include "engine/scene/prefabs.h"
#include "engine/schema/diagnostic.h"

#include "assets/load_context.h"
#include <functional>

namespace diorama {

enum class SoundOutput : std::uint8_t {
    /// Sounds run their course in silence.
    None,
    Speakers,
    /// They are mixed into memory, in step with the frames.
    Recording
};

/// How a World reaches whoever runs it.
struct WorldServices {
    /// False for a World that is only looked at, as in the editor. No script runs in it.
    bool plays = true;
    /// Takes a line that a script printed, with the file and line where it did.
    std::function<void(std::string_view text, const Diagnostic& place)> print;
    /// Takes what goes wrong while it runs.
    std::function<void(const Diagnostic&)> report;
    SceneReader readScene;

    /// The same for any thread. The World's assets do not hear of the files that it reads.
    SceneReader readSceneAside;

    /// These make a Value of a data file, for scripts.
    AssetLoader loadJson = nullptr;
    AssetLoader loadText = nullptr;

    /// All that the project's diorama.json holds.
    Value settings;

    /// What the game keeps between runs, as one object. Without these, it is kept only until the World ends.
    std::function<Result<Value>()> readStorage;
    std::function<Result<void>(const Value&)> writeStorage;

    /// Gets each reading of a clock, by a script or a system, and gives what the game is to see. A replay
    /// needs it.
    std::function<double(double reading)> passClock;

    SoundOutput sound = SoundOutput::None;

    /// Whether someone is waiting for each frame. If not, background work is waited for, so that runs repeat.
    bool isRealTime = false;
};

} // namespace diorama

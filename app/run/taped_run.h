#pragma once

#include "app/run/run_command.h"
#include "serialization/replay/recorder.h"
#include "serialization/replay/replayer.h"
#include <chrono>

namespace diorama {

/// What --record and --replay add to a run.
class TapedRun {
public:
    /// Before the game loads. A replay chooses its scene, its frames and its shuffling. False after an error.
    bool prepare(RunRequest& request, Target& target, WorldServices& services, Diagnostics& diagnostics);

    /// Once it has loaded.
    void attach(World& world, PlayOptions& options);

    Result<void> finish(const World& world) { return recorder_ ? recorder_->finish(world) : Result<void>(); }

private:
    bool prepareReplay(RunRequest& request, Target& target, WorldServices& services,
                       Diagnostics& diagnostics);
    void endFrame(World& world);

    std::string replayed_;
    std::optional<std::string> changes_;
    std::optional<Replayer> replayer_;
    std::optional<Recorder> recorder_;
    std::chrono::steady_clock::time_point lastFrameBegan_;
};

} // namespace diorama

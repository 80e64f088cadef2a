#pragma once

#include "engine/world/world.h"
#include "serialization/project.h"
#include "serialization/replay/recording.h"

namespace diorama {

/// Gives a fresh World what a Recording has, frame by frame, and notices when it does something else.
class Replayer {
public:
    /// Has the services go through it, so it must outlive the World that gets them. While it replays, nothing
    /// is stored.
    Replayer(Recording recording, WorldServices& services);
    Replayer(const Replayer&) = delete;
    Replayer& operator=(const Replayer&) = delete;

    const Recording& recording() const { return recording_; }
    bool isDone() const { return isDone_; }

    /// Gives the frame's step.
    double beginFrame(World& world);

    /// Also after loading. It says so the first time that the World is not as it was.
    std::optional<std::string> endFrame(const World& world);

private:
    Recording recording_;
    std::size_t frame_ = 0;
    std::size_t clocksRead_ = 0;
    bool isDone_ = false;

    std::optional<std::size_t> lastAgreed_;
    bool hasDeparted_ = false;
};

/// Says why a recording cannot be of that project.
Result<void> checkIsOf(const Recording& recording, const Project& project);

/// Names the files that have changed since it was made, if any have.
std::optional<std::string> changesSince(const Recording& recording, const Project& project);

} // namespace diorama

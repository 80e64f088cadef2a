#pragma once

#include "app/host/frame_times.h"
#include "assets/image.h"
#include "engine/world/world.h"

namespace diorama {

struct PlayOptions {
    std::string title;
    bool headless = false;
    /// Without a limit, a window plays until it is closed, and a headless run for one frame.
    std::optional<std::uint64_t> frames;
    /// A fixed step, run flat out. Without one, a window follows the clock.
    std::optional<double> step;

    /// In place of the project's own, and then the window does not fill the screen at first.
    std::optional<glm::ivec2> size;
    int samples = 4;
    bool wantsPicture = false;
    bool wantsTimes = false;

    /// Whether F1 shows the hierarchy and the timings. In a shipped game it is a key like any other.
    bool hasDebugOverlay = false;

    /// Called once the World has its input. It gets the frame's step, and gives the one to take.
    std::function<double(double seconds)> beforeStep;
    std::function<void()> afterStep;
};

struct PlayResult {
    FrameTimes times;
    /// These three are of the last frame.
    Image picture;
    int drawCalls = 0;
    std::size_t drawn = 0;
    int shadowMaps = 0;
};

/// Steps a World, in a window or without one.
Result<PlayResult> play(World& world, const PlayOptions& options);

} // namespace diorama

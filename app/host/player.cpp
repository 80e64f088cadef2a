#include "app/host/player.h"

#include "app/host/contexts.h"
#include "app/host/debug_overlay.h"
#include "engine/ui/game_window.h"
#include "engine/ui/input.h"
#include "engine/world/frame_steps.h"

#include <chrono>

namespace diorama {
namespace {

using Clock = std::chrono::steady_clock;

glm::ivec2 sizeFor(const World& world, const PlayOptions& options) {
    return options.size.value_or(windowSettingsOf(world).size);
}

/// One run of a game, with its screen if it needs one.
class PlayRun {
public:
    PlayRun(World& world, const PlayOptions& options) : world_(world), options_(options), debug_(world) {}

    Result<void> openScreen() {
        screen_.reset();
        const glm::ivec2 size = sizeFor(world_, options_);
        return (options_.headless ? openHeadless(size) : openWindow(options_.title, size, !options_.step))
            .map([&](std::unique_ptr<Context> context) {
                screen_.emplace(world_, std::move(context), options_.samples,
                                options_.hasDebugOverlay ? &debug_ : nullptr);
            });
    }

    Result<void> playFrames() {
        const std::uint64_t frames = options_.frames.value_or(options_.headless ? 1 : UINT64_MAX);
        Result<void> played;
        for (std::uint64_t frame = 1; frame <= frames && played && isOpen_ && !world_.quitStatus(); ++frame) {
            played = playFrame(screen_ && (!options_.headless || frame == frames));
        }
        return played;
    }

    PlayResult finish() {
        PlayResult result{std::move(times_)};
        if (!screen_) {
            return result;
        }

        // A game that quits never comes to the frame that was to be drawn.
        if (options_.frames == 0 || (options_.headless && world_.quitStatus())) {
            screen_->drawStill();
        }

        const gl::Renderer& renderer = screen_->renderer();
        result.drawCalls = renderer.counts().drawCalls;
        result.drawn = renderer.counts().drawn;
        result.shadowMaps = renderer.counts().shadowMaps;
        if (options_.wantsPicture) {
            result.picture = renderer.target().read();
        }
        return result;
    }

private:
    Result<void> playFrame(bool draws) {
        const Clock::time_point start = Clock::now();
        if (draws) {
            isOpen_ = screen_->tick([this] { step(); });
        } else {
            step();
        }

        // The game goes on in a new window, since the World holds nothing of the old one.
        Result<void> played;
        if (draws && screen_->isLost()) {
            played = openScreen().map([this] { screen_->drawStill(); });
        }
        if (!options_.headless) {
            // What scripts print shows at once, even through a pipe.
            std::fflush(stdout);
        }

        const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
        nextStep_ = options_.headless ? kUsualStep : std::min(elapsed, kLongestStep);
        if (options_.wantsTimes) {
            times_.record(elapsed * 1000, world_.pipeline());
        }
        return played;
    }

    void step() {
        const double seconds = options_.step.value_or(nextStep_);
        world_.step(options_.beforeStep ? options_.beforeStep(seconds) : seconds);
        if (options_.afterStep) {
            options_.afterStep();
        }
    }

    World& world_;
    const PlayOptions& options_;
    DebugOverlay debug_;
    std::optional<Screen> screen_;
    bool isOpen_ = true;
    double nextStep_ = kUsualStep;
    FrameTimes times_;
};

} // namespace

Result<PlayResult> play(World& world, const PlayOptions& options) {
    if (auto* input = world.system<Input>()) {
        input->setScreenSize(sizeFor(world, options));
    }
    if (auto* window = world.system<GameWindow>(); window != nullptr && options.size) {
        window->settings.isFullscreen = false;
    }

    PlayRun run(world, options);
    const Result<void> opened = options.headless && !options.wantsPicture ? Result<void>() : run.openScreen();
    return opened.and_then([&] { return run.playFrames(); }).map([&] { return run.finish(); });
}

} // namespace diorama

#include "app/host/player.h"

#include "app/host/context.h"
#include "app/host/debug_overlay.h"
#include "assets/asset_cache.h"
#include "engine/game_ui/imgui/ui_painter.h"
#include "engine/render/cameras.h"
#include "engine/render/gl/loader.h"
#include "engine/render/gl/renderer.h"
#include "engine/ui/game_window.h"
#include "engine/ui/gamepad/gamepads.h"
#include "engine/ui/imgui/hud_painter.h"
#include "engine/ui/imgui/imgui_layer.h"
#include "engine/world/frame_steps.h"

#include <chrono>

namespace diorama {
namespace {

using Clock = std::chrono::steady_clock;

/// Shows a World's cameras on a context, for as long as it lives.
class Screen {
public:
    Screen(World& world, std::unique_ptr<Context> context, const PlayOptions& options)
        : world_(world), context_(std::move(context)),
          renderer_(options.samples, options.headless ? gl::Pace::Still : gl::Pace::Live),
          cameras_(world.system<Cameras>()), input_(world.system<Input>()), hud_(world.system<Hud>()),
          window_(world.system<GameWindow>()), ui_(world.system<GameUi>()), debug_(world),
          hasDebugOverlay_(options.hasDebugOverlay) {
        if (window_ != nullptr && !window_->settings.icon.empty()) {
            world.assets().image(window_->settings.icon).map([&](const auto& icon) {
                context_->setIcon(*icon);
            });
        }
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() { attach(nullptr); }

    void beginFrame() {
        if (window_ != nullptr) {
            context_->setFullscreen(window_->settings.isFullscreen);
            if (!window_->title.empty()) {
                context_->setTitle(window_->title);
            }
        }
        if (input_ != nullptr && context_->hasWindow()) {
            pollGamepads(*input_);
        }

        for (const InputEvent& event : context_->takeEvents()) {
            if (!(hasDebugOverlay_ && debug_.take(event)) && input_ != nullptr) {
                passOn(event);
            }
        }

        if (input_ != nullptr) {
            input_->setScreenSize(glm::vec2(context_->size()) / context_->pixelRatio());
            context_->lockMouse(input_->wantsMouseLocked() && !debug_.isShown());
        }

        renderer_.beginFrame(context_->size());
        if (context_->hasWindow() && warmScene_ != world_.scenePath()) {
            warmScene_ = world_.scenePath();
            renderer_.warmUp(world_);
        }
        attach(&renderer_);
    }

    /// False once the window is closed.
    bool endFrame() {
        paintOverlays();
        if (context_->hasWindow()) {
            renderer_.target().presentTo(0);
        }
        return context_->present();
    }

    /// Draws the World without stepping it.
    void drawStill() {
        beginFrame();
        if (cameras_ != nullptr) {
            cameras_->draw(renderer_);
        }
        if (ui_ != nullptr && !ui_->isEmpty()) {
            paintOverlays();
        }
    }

    /// Reports what the driver has found wrong. True if all that it held is gone.
    bool isLost() {
        const std::optional<gl::DriverFault> fault = gl::takeDriverFault();
        if (fault) {
            world_.report({.severity = Severity::Warning, .message = fault->message});
        }
        return fault && fault->isContextLost;
    }

    const gl::Renderer& renderer() const { return renderer_; }

private:
    void passOn(const InputEvent& event) {
        if (event.kind == InputEvent::Kind::Move) {
            input_->setMouse(event.amount);
        } else if (event.kind == InputEvent::Kind::LockedMove) {
            input_->moveLockedMouse(event.amount);
        } else if (event.kind == InputEvent::Kind::Leave) {
            input_->loseMouse();
        } else if (event.kind == InputEvent::Kind::Wheel) {
            input_->turnWheel(event.amount.y);
        } else {
            input_->setKey(event.key, event.place, event.kind == InputEvent::Kind::KeyDown);
        }
    }

    void paintOverlays() {
        const bool hasHud = hud_ != nullptr && !hud_->items().empty();
        const bool hasUi = ui_ != nullptr && !ui_->isEmpty();
        if (!hasHud && !hasUi && !debug_.isShown()) {
            return;
        }

        if (!layer_ || layer_->pixelRatio() != context_->pixelRatio()) {
            layer_.emplace(context_->pixelRatio());
        }

        debug_.feed();
        renderer_.target().bind();
        layer_->begin(renderer_.size());
        if (hasUi) {
            paintGameUi(*ui_, *layer_);
        }
        if (hasHud) {
            paintHud(*hud_, *layer_);
        }
        if (debug_.isShown()) {
            debug_.paint();
        }
        layer_->end();
    }

    void attach(Canvas* canvas) {
        if (cameras_ != nullptr) {
            cameras_->setCanvas(canvas);
        }
    }

    World& world_;
    std::unique_ptr<Context> context_;
    gl::Renderer renderer_;

    /// The scene whose shaders are ready.
    std::optional<std::string> warmScene_;
    Cameras* cameras_;
    Input* input_;
    Hud* hud_;
    GameWindow* window_;
    GameUi* ui_;
    DebugOverlay debug_;
    bool hasDebugOverlay_;
    std::optional<ImGuiLayer> layer_;
};

glm::ivec2 sizeFor(const World& world, const PlayOptions& options) {
    return options.size.value_or(
        windowSettingsFrom(world.services().settings["window"]).value_or(WindowSettings()).size);
}

Result<void> openScreen(World& world, const PlayOptions& options, std::optional<Screen>& screen) {
    screen.reset();
    return (options.headless ? openHeadless(sizeFor(world, options))
                             : openWindow(options.title, sizeFor(world, options), !options.step))
        .map([&](std::unique_ptr<Context> context) { screen.emplace(world, std::move(context), options); });
}

Result<FrameTimes> runFrames(World& world, const PlayOptions& options, std::optional<Screen>& screen) {
    const std::uint64_t frames = options.frames.value_or(options.headless ? 1 : UINT64_MAX);
    double seconds = kUsualStep;
    FrameTimes times;

    bool open = true;
    for (std::uint64_t frame = 1; frame <= frames && open && !world.quitStatus(); ++frame) {
        const Clock::time_point start = Clock::now();
        const bool draws = screen && (!options.headless || frame == frames);

        if (draws) {
            screen->beginFrame();
        }
        seconds = options.step.value_or(seconds);
        world.step(options.beforeStep ? options.beforeStep(seconds) : seconds);
        if (options.afterStep) {
            options.afterStep();
        }
        open = !draws || screen->endFrame();

        // The game goes on in a new window, since the World holds nothing of the old one.
        if (draws && screen->isLost()) {
            if (const Result<void> opened = openScreen(world, options, screen); !opened) {
                return tl::unexpected(opened.error());
            }
            screen->drawStill();
        }
        if (!options.headless) {
            // What scripts print shows at once, even through a pipe.
            std::fflush(stdout);
        }

        const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
        seconds = options.headless ? kUsualStep : std::min(elapsed, kLongestStep);
        if (options.wantsTimes) {
            times.record(elapsed * 1000, world.pipeline());
        }
    }
    return times;
}

} // namespace

Result<PlayResult> play(World& world, const PlayOptions& options) {
    if (auto* input = world.system<Input>()) {
        input->setScreenSize(sizeFor(world, options));
    }
    if (auto* window = world.system<GameWindow>(); window != nullptr && options.size) {
        window->settings.isFullscreen = false;
    }

    std::optional<Screen> screen;
    const Result<void> opened =
        options.headless && !options.wantsPicture ? Result<void>() : openScreen(world, options, screen);

    return opened.and_then([&] { return runFrames(world, options, screen); }).map([&](FrameTimes times) {
        PlayResult result{std::move(times)};
        if (!screen) {
            return result;
        }

        // A game that quits never comes to the frame that was to be drawn.
        if (options.frames == 0 || (options.headless && world.quitStatus())) {
            screen->drawStill();
        }
        result.drawCalls = screen->renderer().counts().drawCalls;
        result.drawn = screen->renderer().counts().drawn;
        result.shadowMaps = screen->renderer().counts().shadowMaps;
        if (options.wantsPicture) {
            result.picture = screen->renderer().target().read();
        }
        return result;
    });
}

} // namespace diorama

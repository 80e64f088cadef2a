#pragma once

#include "app/screen/context.h"
#include "engine/render/gl/renderer.h"
#include "engine/ui/imgui/imgui_layer.h"
#include "engine/world/world.h"

namespace diorama {

class Cameras;
class GameUi;
class GameWindow;
class Hud;

/// A host's own panel over a game.
class ScreenOverlay {
public:
    virtual ~ScreenOverlay() = default;

    virtual bool isShown() const = 0;

    /// Returns whether it has used the event up, so that the game should not get it.
    virtual bool take(const InputEvent& event) = 0;

    /// Before the ImGuiLayer begins, and after.
    virtual void feed() = 0;
    virtual void paint() = 0;
};

/// Shows a World's cameras on a context, and feeds it that context's input, for as long as it lives.
class Screen {
public:
    /// The overlay may be null.
    Screen(World& world, std::unique_ptr<Context> context, int samples, ScreenOverlay* overlay = nullptr);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// One frame of the game, in which `step` must step the World. False once the window is closed.
    bool tick(const std::function<void()>& step);

    /// Draws the World without stepping it.
    void drawStill();

    /// Reports what the driver has found wrong. True if all that it held is gone.
    bool isLost();

    const gl::Renderer& renderer() const { return renderer_; }

private:
    void beginFrame();
    void passOn(const InputEvent& event);
    bool showsOverlay() const { return overlay_ != nullptr && overlay_->isShown(); }
    void paintOverlays();
    void attach(Canvas* canvas);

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
    ScreenOverlay* overlay_;
    std::optional<ImGuiLayer> layer_;
};

} // namespace diorama

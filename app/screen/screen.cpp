#include "app/screen/screen.h"

#include "assets/asset_cache.h"
#include "engine/game_ui/imgui/ui_painter.h"
#include "engine/render/cameras.h"
#include "engine/render/gl/loader.h"
#include "engine/ui/game_window.h"
#include "engine/ui/imgui/hud_painter.h"
#include "engine/ui/input.h"

namespace diorama {

Screen::Screen(World& world, std::unique_ptr<Context> context, int samples, ScreenOverlay* overlay)
    : world_(world), context_(std::move(context)),
      renderer_(samples, context_->hasWindow() ? gl::Pace::Live : gl::Pace::Still),
      cameras_(world.system<Cameras>()), input_(world.system<Input>()), hud_(world.system<Hud>()),
      window_(world.system<GameWindow>()), ui_(world.system<GameUi>()), overlay_(overlay) {
    if (window_ != nullptr && !window_->settings.icon.empty()) {
        world.assets().image(window_->settings.icon).map([&](const auto& icon) { context_->setIcon(*icon); });
    }
}

Screen::~Screen() {
    attach(nullptr);
}

bool Screen::tick(const std::function<void()>& step) {
    beginFrame();
    step();
    paintOverlays();
    if (context_->hasWindow()) {
        renderer_.target().presentTo(0);
    }
    return context_->present();
}

void Screen::drawStill() {
    beginFrame();
    if (cameras_ != nullptr) {
        cameras_->draw(renderer_);
    }
    if (ui_ != nullptr && !ui_->isEmpty()) {
        paintOverlays();
    }
}

bool Screen::isLost() {
    const std::optional<gl::DriverFault> fault = gl::takeDriverFault();
    if (fault) {
        world_.report({.severity = Severity::Warning, .message = fault->message});
    }
    return fault && fault->isContextLost;
}

void Screen::beginFrame() {
    if (window_ != nullptr) {
        context_->setFullscreen(window_->settings.isFullscreen);
        if (!window_->title.empty()) {
            context_->setTitle(window_->title);
        }
    }
    if (input_ != nullptr) {
        context_->feedGamepads(*input_);
    }

    for (const InputEvent& event : context_->takeEvents()) {
        const bool isTaken = overlay_ != nullptr && overlay_->take(event);
        if (!isTaken && input_ != nullptr) {
            passOn(event);
        }
    }

    if (input_ != nullptr) {
        input_->setScreenSize(glm::vec2(context_->size()) / context_->pixelRatio());
        context_->lockMouse(input_->wantsMouseLocked() && !showsOverlay());
    }

    renderer_.beginFrame(context_->size());
    if (context_->hasWindow() && warmScene_ != world_.scenePath()) {
        warmScene_ = world_.scenePath();
        renderer_.warmUp(world_);
    }
    attach(&renderer_);
}

void Screen::passOn(const InputEvent& event) {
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

void Screen::paintOverlays() {
    const bool hasHud = hud_ != nullptr && !hud_->items().empty();
    const bool hasUi = ui_ != nullptr && !ui_->isEmpty();
    if (!hasHud && !hasUi && !showsOverlay()) {
        return;
    }

    if (!layer_ || layer_->pixelRatio() != context_->pixelRatio()) {
        layer_.emplace(context_->pixelRatio());
    }

    if (overlay_ != nullptr) {
        overlay_->feed();
    }
    renderer_.target().bind();
    layer_->begin(renderer_.size());
    if (hasUi) {
        paintGameUi(*ui_, *layer_);
    }
    if (hasHud) {
        paintHud(*hud_, *layer_);
    }
    if (showsOverlay()) {
        overlay_->paint();
    }
    layer_->end();
}

void Screen::attach(Canvas* canvas) {
    if (cameras_ != nullptr) {
        cameras_->setCanvas(canvas);
    }
}

} // namespace diorama

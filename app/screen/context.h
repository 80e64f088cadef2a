#pragma once

#include "assets/image.h"

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace diorama {

class Input;

struct InputEvent {
    enum class Kind : unsigned char { KeyDown, KeyUp, Move, LockedMove, Wheel, Leave };

    Kind kind;
    /// As Input names it; mouse buttons are keys too.
    std::string key;
    /// The pointer in logical pixels, how far a locked one has moved, or in `y` the wheel's notches.
    glm::vec2 amount{0};

    /// The key that a US keyboard has in its place.
    std::string place;
};

/// An OpenGL 4.1 or WebGL2 context that is current for as long as it lives, with or without a window.
class Context {
public:
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    /// In pixels.
    virtual glm::ivec2 size() const = 0;
    virtual bool hasWindow() const = 0;
    /// Pixels to a logical one.
    virtual float pixelRatio() const { return 1; }
    /// What the user has done since the last call.
    virtual std::vector<InputEvent> takeEvents() { return {}; }
    virtual void feedGamepads(Input& /*input*/) {}

    virtual void lockMouse(bool /*locks*/) {}
    virtual void setTitle(const std::string& /*title*/) {}
    virtual void setIcon(const Image& /*icon*/) {}
    virtual void setFullscreen(bool /*isOn*/) {}

    /// Shows the default framebuffer and takes events. False once the user has closed the window.
    virtual bool present() = 0;
};

} // namespace diorama

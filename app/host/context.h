#pragma once

#include "assets/result.h"

#include <glm/glm.hpp>

#include <memory>

namespace diorama {

/// An OpenGL 4.1 context that is current for as long as it lives, with or without a window.
class Context {
public:
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    /// In pixels.
    virtual glm::ivec2 size() const = 0;
    virtual bool hasWindow() const = 0;

    /// Shows the default framebuffer and takes events. False once the user has closed the window.
    virtual bool present() = 0;
};

/// With `paced`, presenting waits for the display.
Result<std::unique_ptr<Context>> openWindow(const std::string& title, glm::ivec2 size, bool paced);

/// Needs no display server.
Result<std::unique_ptr<Context>> openHeadless(glm::ivec2 size);

} // namespace diorama

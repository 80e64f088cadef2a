#include "app/host/context.h"
#include "engine/render/gl/loader.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace diorama {
namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

class WindowContext final : public Context {
public:
    ~WindowContext() override { glfwTerminate(); }

    Result<void> open(const std::string& title, glm::ivec2 size, bool paced) {
        if (glfwInit() == GLFW_FALSE) {
            return failure("there is no display to open a window on ({}); use --headless to run without one",
                           lastError());
        }

        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
        if (window_ == nullptr) {
            return failure("Diorama needs OpenGL 4.1, and the graphics driver gives no such window ({})",
                           lastError());
        }

        glfwMakeContextCurrent(window_);
        glfwSwapInterval(paced ? 1 : 0);
        return gl::load(glfwGetProcAddress);
    }

    glm::ivec2 size() const override {
        glm::ivec2 pixels(0);
        glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
        return pixels;
    }

    bool hasWindow() const override { return true; }

    bool present() override {
        glfwSwapBuffers(window_);
        glfwPollEvents();
        return glfwWindowShouldClose(window_) == GLFW_FALSE;
    }

private:
    GLFWwindow* window_ = nullptr;
};

} // namespace

Result<std::unique_ptr<Context>> openWindow(const std::string& title, glm::ivec2 size, bool paced) {
    auto context = std::make_unique<WindowContext>();
    return context->open(title, size, paced).map([&] {
        return std::unique_ptr<Context>(std::move(context));
    });
}

} // namespace diorama

#include "app/host/contexts.h"
#include "engine/render/gl/loader.h"
#include "engine/ui/gamepad/gamepads.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <algorithm>
#include <array>
#include <utility>

namespace diorama {
namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

std::string nameOfKey(int key) {
    constexpr std::array<std::pair<int, const char*>, 17> kNamed{{{GLFW_KEY_SPACE, "space"},
                                                                  {GLFW_KEY_ENTER, "enter"},
                                                                  {GLFW_KEY_KP_ENTER, "enter"},
                                                                  {GLFW_KEY_ESCAPE, "escape"},
                                                                  {GLFW_KEY_TAB, "tab"},
                                                                  {GLFW_KEY_BACKSPACE, "backspace"},
                                                                  {GLFW_KEY_DELETE, "delete"},
                                                                  {GLFW_KEY_LEFT, "left"},
                                                                  {GLFW_KEY_RIGHT, "right"},
                                                                  {GLFW_KEY_UP, "up"},
                                                                  {GLFW_KEY_DOWN, "down"},
                                                                  {GLFW_KEY_LEFT_SHIFT, "shift"},
                                                                  {GLFW_KEY_RIGHT_SHIFT, "shift"},
                                                                  {GLFW_KEY_LEFT_CONTROL, "ctrl"},
                                                                  {GLFW_KEY_RIGHT_CONTROL, "ctrl"},
                                                                  {GLFW_KEY_LEFT_ALT, "alt"},
                                                                  {GLFW_KEY_RIGHT_ALT, "alt"}}};

    if (const auto* named = std::ranges::find(kNamed, key, &std::pair<int, const char*>::first);
        named != kNamed.end()) {
        return named->second;
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return fmt::format("f{}", key - GLFW_KEY_F1 + 1);
    }

    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
        return std::to_string(key - GLFW_KEY_KP_0);
    }

    // GLFW numbers the keys of the main block by what a US keyboard prints on them.
    const char* printed = key != GLFW_KEY_UNKNOWN ? glfwGetKeyName(key, 0) : nullptr;
    return characterKeyName(printed != nullptr ? static_cast<unsigned char>(printed[0]) : 0,
                            key > 0 && key < 128 ? static_cast<char>(key) : '\0');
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
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
        window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
        if (window_ == nullptr) {
            return failure("Diorama needs OpenGL 4.1, and the graphics driver gives no such window ({})",
                           lastError());
        }

        listen();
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

    float pixelRatio() const override {
        float ratio = 1;
        glfwGetWindowContentScale(window_, &ratio, nullptr);
        return std::max(1.0f, std::round(ratio * 4) / 4);
    }

    std::vector<InputEvent> takeEvents() override { return std::exchange(events_, {}); }

    void feedGamepads(Input& input) override { pollGamepads(input); }

    void lockMouse(bool locks) override {
        if (std::exchange(isMouseLocked_, locks) != locks) {
            glfwSetInputMode(window_, GLFW_CURSOR, locks ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
            lockedPlace_.reset();
        }
    }

    void setTitle(const std::string& title) override {
        if (title_ != title) {
            title_ = title;
            glfwSetWindowTitle(window_, title.c_str());
        }
    }

    void setIcon(const Image& icon) override {
        auto pixels = icon.rgba;
        const GLFWimage image{icon.width, icon.height, pixels.data()};
        glfwSetWindowIcon(window_, 1, &image);
    }

    void setFullscreen(bool isOn) override {
        GLFWmonitor* monitor = isOn ? glfwGetPrimaryMonitor() : nullptr;
        if (monitor == glfwGetWindowMonitor(window_)) {
            return;
        }

        if (monitor != nullptr) {
            glfwGetWindowPos(window_, &windowed_.x, &windowed_.y);
            glfwGetWindowSize(window_, &windowed_.z, &windowed_.w);
        }
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        const glm::ivec4 area = mode != nullptr ? glm::ivec4(0, 0, mode->width, mode->height) : windowed_;
        glfwSetWindowMonitor(window_, monitor, area.x, area.y, area.z, area.w, GLFW_DONT_CARE);
    }

    bool present() override {
        glfwSwapBuffers(window_);
        glfwPollEvents();
        return glfwWindowShouldClose(window_) == GLFW_FALSE;
    }

private:
    static WindowContext& of(GLFWwindow* window) {
        return *static_cast<WindowContext*>(glfwGetWindowUserPointer(window));
    }

    void addKey(const std::string& key, const std::string& place, int action) {
        if (action != GLFW_REPEAT) {
            events_.push_back(
                {action == GLFW_PRESS ? InputEvent::Kind::KeyDown : InputEvent::Kind::KeyUp, key, {}, place});
        }
    }

    void addMove(glm::vec2 position) {
        int width = 0;
        glfwGetWindowSize(window_, &width, nullptr);
        const float toPixels = static_cast<float>(size().x) / static_cast<float>(std::max(width, 1));
        const glm::vec2 place = position * toPixels / pixelRatio();

        if (isMouseLocked_) {
            events_.push_back({InputEvent::Kind::LockedMove,
                               {},
                               place - std::exchange(lockedPlace_, place).value_or(place)});
        } else {
            events_.push_back({InputEvent::Kind::Move, {}, place});
        }
    }

    void listen() {
        glfwSetWindowUserPointer(window_, this);
        glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
            if (entered == GLFW_FALSE) {
                of(window).events_.push_back({InputEvent::Kind::Leave});
            }
        });
        glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
            const bool isInMainBlock = key > GLFW_KEY_SPACE && key < 128;
            of(window).addKey(nameOfKey(key),
                              isInMainBlock ? characterKeyName(0, static_cast<char>(key)) : nameOfKey(key),
                              action);
        });
        glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
            of(window).addMove({x, y});
        });
        glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
            of(window).events_.push_back({InputEvent::Kind::Wheel, {}, {x, y}});
        });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
            constexpr std::array kButtons{"mouse_left", "mouse_right", "mouse_middle"};
            const char* name = button < std::ssize(kButtons) ? kButtons.at(button) : "";
            of(window).addKey(name, name, action);
        });
    }

    GLFWwindow* window_ = nullptr;
    std::vector<InputEvent> events_;
    std::string title_;

    /// Where it was before it filled the screen.
    glm::ivec4 windowed_{0};
    bool isMouseLocked_ = false;
    std::optional<glm::vec2> lockedPlace_;
};

} // namespace

Result<std::unique_ptr<Context>> openWindow(const std::string& title, glm::ivec2 size, bool paced) {
    auto context = std::make_unique<WindowContext>();
    return context->open(title, size, paced).map([&] {
        return std::unique_ptr<Context>(std::move(context));
    });
}

} // namespace diorama

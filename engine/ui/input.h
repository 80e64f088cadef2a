#pragma once

#include "engine/world/hooks.h"

#include <bitset>
#include <glm/vec2.hpp>
#include <span>
#include <string_view>

namespace diorama {

class World;

/// Letters, digits, "f1" to "f12", "space", "left", "shift", "mouse_left" and so on.
std::span<const std::string> keyNames();

/// The name of a key of the main block, by the rule that every host follows: the Latin letter that the layout
/// prints on it, or else the letter or digit that a US keyboard has in its place. Empty if it has neither.
std::string characterKeyName(char32_t printed, char place);

/// The keyboard and the mouse, as they were when the frame began. A host feeds it between frames.
class Input final : public System {
public:
    explicit Input(World& /*world*/) {}

    /// A name that is not in `keyNames` is ignored.
    void setKey(std::string_view key, bool down);
    /// In logical pixels from the top left.
    void setMouse(glm::vec2 position);
    /// For a locked mouse, which stays in the middle of the picture.
    void moveLockedMouse(glm::vec2 movement);

    void loseMouse() { next_.hasMouse = false; }

    /// In logical pixels.
    void setScreenSize(glm::vec2 size) { screenSize_ = size; }
    void turnWheel(float notches) { next_.wheel += notches; }
    /// For when the window loses the keyboard, and will not hear of keys that are let go.
    void releaseAll();

    void beginFrame();

    /// Asks the host to hide the pointer and keep it in the window.
    void lockMouse(bool locks) { wantsMouseLocked_ = locks; }
    bool wantsMouseLocked() const { return wantsMouseLocked_; }

    /// These throw std::invalid_argument for an unknown key. A tap between two frames counts as all three.
    bool isDown(std::string_view key) const { return (now_.down | now_.pressed)[indexOf(key)]; }
    bool wasPressed(std::string_view key) const { return now_.pressed[indexOf(key)]; }
    bool wasReleased(std::string_view key) const { return now_.released[indexOf(key)]; }

    /// Unlike `isDown`, it is false after a tap.
    bool isHeld(std::string_view key) const { return now_.down[indexOf(key)]; }

    /// Whether the mouse is over the picture.
    bool hasMouse() const { return now_.hasMouse; }
    glm::vec2 screenSize() const { return screenSize_; }

    glm::vec2 mouse() const { return now_.mouse; }
    glm::vec2 mouseMovement() const { return now_.movement; }
    float wheel() const { return now_.wheel; }
    /// Where the left button last went down.
    glm::vec2 clickPlace() const { return now_.clickPlace; }

private:
    using Keys = std::bitset<128>;

    struct State {
        Keys down;
        Keys pressed;
        Keys released;
        glm::vec2 mouse{0};
        glm::vec2 movement{0};
        glm::vec2 clickPlace{0};
        float wheel = 0;
        bool hasMouse = false;
    };

    static std::size_t indexOf(std::string_view key);

    State now_;
    State next_;
    bool hasSeenMouse_ = false;
    bool wantsMouseLocked_ = false;
    glm::vec2 screenSize_{0};
};

} // namespace diorama

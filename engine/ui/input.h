#pragma once

#include "engine/ui/controls.h"
#include "engine/world/hooks.h"

#include <bitset>
#include <glm/vec2.hpp>
#include <span>
#include <string_view>

namespace diorama {

class World;

/// The keyboard, the mouse and the gamepads, as they were when the frame began. A host feeds it between
/// frames.
class Input final : public System {
public:
    explicit Input(World& world);

    /// A name that is not in `keyNames` is ignored.
    void setKey(std::string_view key, bool down) { setKey(key, key, down); }

    /// `place` names the key that a US keyboard has there. Actions go by that.
    void setKey(std::string_view key, std::string_view place, bool down);

    /// In the order of `kPadAxes`.
    using PadAxes = std::array<float, kPadAxes.size()>;
    void setPadAxes(const PadAxes& axes) { next_.axes = axes; }
    void setPadAxis(std::size_t axis, float tilt) { next_.axes.at(axis) = tilt; }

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

    void addHostInput(std::vector<Member>& out) const override;
    void takeHostInput(const Value& all) override;

    /// Asks the host to hide the pointer and keep it in the window.
    void lockMouse(bool locks) { wantsMouseLocked_ = locks; }
    bool wantsMouseLocked() const { return wantsMouseLocked_; }

    /// These take a key or an action, and throw std::invalid_argument for an unknown one. A tap between two
    /// frames counts as all three.
    bool isDown(std::string_view name) const;
    bool wasPressed(std::string_view name) const;
    bool wasReleased(std::string_view name) const;

    /// From -1 to 1. It takes an axis of the gamepad too.
    float axis(std::string_view name) const;

    /// Adds an action, or replaces the one of its name.
    void bind(Action action);

    /// Null if there is none of that name.
    const Action* actionNamed(std::string_view name) const;

    /// As an action would name it, or empty. For letting players choose their own.
    std::string controlPressed() const;

    /// Whatever lies under the game's own buttons and panels must not take the mouse too. It lasts for the
    /// frame.
    void claimMouse() { now_.isMouseClaimed = true; }
    bool isMouseClaimed() const { return now_.isMouseClaimed; }

    /// For a key, whatever actions there are.
    bool wasKeyPressed(std::string_view key) const { return now_.keys.pressed[indexOf(key)]; }

    /// Unlike `isDown`, it is false after a tap.
    bool isHeld(std::string_view key) const { return now_.keys.down[indexOf(key)]; }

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

    struct Buttons {
        Keys down;
        Keys pressed;
        Keys released;

        /// False if it was so already.
        bool set(std::string_view key, bool isDown);

        Value encoded() const;
        static Buttons decoded(const Value& written);
    };

    struct ActionState {
        Action action;
        float value = 0;
        bool isHeld = false;
        bool wasPressed = false;
        bool wasReleased = false;
    };

    struct State {
        Buttons keys;
        Buttons places;
        PadAxes axes{};
        bool isMouseClaimed = false;
        glm::vec2 mouse{0};
        glm::vec2 movement{0};
        glm::vec2 clickPlace{0};
        float wheel = 0;
        bool hasMouse = false;
    };

    std::size_t indexOf(std::string_view key) const;
    const ActionState* stateOf(std::string_view action) const;
    float tiltOf(std::size_t axis, float deadZone) const;
    void update(ActionState& state) const;

    std::vector<ActionState> actions_;
    PadAxes lastAxes_{};

    State now_;
    State next_;
    bool hasSeenMouse_ = false;
    bool wantsMouseLocked_ = false;
    glm::vec2 screenSize_{0};
};

} // namespace diorama

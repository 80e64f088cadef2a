#include "engine/ui/gamepad/gamepads.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace diorama {

static_assert(kPadButtons.size() == GLFW_GAMEPAD_BUTTON_LAST + 1 &&
              kPadAxes.size() == GLFW_GAMEPAD_AXIS_LAST + 1);

void pollGamepads(Input& input) {
    if (glfwInit() == GLFW_FALSE) {
        return;
    }

    // This finds those that have been plugged in.
    glfwPollEvents();

    std::bitset<kPadButtons.size()> buttons;
    Input::PadAxes axes{};
    for (int pad = GLFW_JOYSTICK_1; pad <= GLFW_JOYSTICK_LAST; ++pad) {
        GLFWgamepadstate state{};
        if (glfwGetGamepadState(pad, &state) == GLFW_FALSE) {
            continue;
        }

        for (std::size_t button = 0; button < buttons.size(); ++button) {
            buttons[button] = buttons[button] || state.buttons[button] == GLFW_PRESS;
        }

        // GLFW's sticks count downwards, and its triggers rest at -1.
        const auto& given = state.axes;
        const Input::PadAxes own{given[0],  -given[1],          given[2],
                                 -given[3], (given[4] + 1) / 2, (given[5] + 1) / 2};
        std::ranges::transform(axes, own, axes.begin(),
                               [](float a, float b) { return std::abs(a) > std::abs(b) ? a : b; });
    }

    for (std::size_t button = 0; button < buttons.size(); ++button) {
        input.setKey(kPadButtons.at(button), buttons[button]);
    }
    input.setPadAxes(axes);
}

} // namespace diorama

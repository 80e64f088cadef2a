#pragma once

#include "assets/result.h"
#include "engine/schema/value.h"

#include <span>

namespace diorama {

/// Letters, digits, "f1" to "f12", "space", "left", "shift", "mouse_left", "pad_a" and so on.
std::span<const std::string> keyNames();

/// In the order in which a host gives them. Up and right are positive, and a trigger goes from 0 to 1.
inline constexpr std::array<std::string_view, 6> kPadAxes{"pad_left_x",  "pad_left_y", "pad_right_x",
                                                          "pad_right_y", "pad_lt",     "pad_rt"};
inline constexpr std::array<std::string_view, 15> kPadButtons{
    "pad_a",     "pad_b",  "pad_x",  "pad_y",  "pad_lb",    "pad_rb",   "pad_back", "pad_start",
    "pad_guide", "pad_ls", "pad_rs", "pad_up", "pad_right", "pad_down", "pad_left"};

/// The name of a key of the main block, by the rule that every host follows: the Latin letter that the layout
/// prints on it, or else the letter or digit that a US keyboard has in its place. Empty if it has neither.
std::string characterKeyName(char32_t printed, char place);

/// A key, a button or an axis within an action.
struct Control {
    /// As it was written, such as "-a".
    std::string name;

    /// Into `keyNames` or `kPadAxes`.
    std::size_t index = 0;
    bool isAxis = false;
    float sign = 1;
};

/// Something that a player does, whichever controls they do it with.
struct Action {
    static constexpr float kUsualDeadZone = 0.2f;

    std::string name;
    std::vector<Control> controls;
    float deadZone = kUsualDeadZone;
};

/// From a list of controls, or an object with `controls` and `dead_zone`.
Result<Action> actionFrom(const std::string& name, const Value& written);

/// From the setting "actions".
Result<std::vector<Action>> actionsFrom(const Value& written);

} // namespace diorama

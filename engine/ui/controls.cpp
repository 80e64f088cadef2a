#include "engine/ui/controls.h"

#include "engine/schema/near_miss.h"
#include <algorithm>

namespace diorama {

namespace {

Result<Control> controlFrom(const Value& written) {
    if (!written.isText()) {
        return failure("expected the name of a key or of a gamepad's control, found {}", describe(written));
    }

    const bool isNegative = written.text().starts_with('-');
    const std::string_view name = written.text().substr(isNegative ? 1 : 0);
    Control control{.name = std::string(written.text()), .sign = isNegative ? -1.0f : 1.0f};

    control.index = std::ranges::find(kPadAxes, name) - kPadAxes.begin();
    control.isAxis = control.index < kPadAxes.size();
    if (!control.isAxis) {
        control.index = std::ranges::find(keyNames(), name) - keyNames().begin();
    }
    if (control.index == keyNames().size()) {
        std::vector<std::string> known(keyNames().begin(), keyNames().end());
        known.insert(known.end(), kPadAxes.begin(), kPadAxes.end());
        return failure("unknown control '{}'{}", name, thenSuggest(didYouMean(name, known)));
    }
    return control;
}

} // namespace

std::span<const std::string> keyNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all{
            "space", "enter", "escape", "tab",  "backspace", "delete",     "left",        "right",
            "up",    "down",  "shift",  "ctrl", "alt",       "mouse_left", "mouse_right", "mouse_middle"};
        for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789")) {
            all.emplace_back(1, letter);
        }
        for (int number = 1; number <= 12; ++number) {
            all.push_back(fmt::format("f{}", number));
        }
        all.insert(all.end(), kPadButtons.begin(), kPadButtons.end());
        return all;
    }();
    return names;
}

std::string characterKeyName(char32_t printed, char place) {
    const auto isLetter = [](char32_t letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; };
    if (isLetter(printed)) {
        return {static_cast<char>(printed | 0x20)};
    }
    if (isLetter(static_cast<unsigned char>(place))) {
        return {static_cast<char>(place | 0x20)};
    }
    return place >= '0' && place <= '9' ? std::string{place} : std::string();
}

Result<Action> actionFrom(const std::string& name, const Value& written) {
    const Value controls = written.isObject() ? written["controls"] : written;
    const Value deadZone = written["dead_zone"];
    if (!controls.isList() && !controls.isNull()) {
        return failure("action '{}': expected a list of controls, found {}", name, describe(controls));
    }
    if (!deadZone.isNull() && (!deadZone.isNumber() || deadZone.number() < 0 || deadZone.number() > 0.95)) {
        return failure("action '{}': dead_zone: expected a number from 0 to 0.95, found {}", name,
                       describe(deadZone));
    }
    for (const Member& member : written.members()) {
        if (member.key != "controls" && member.key != "dead_zone") {
            return failure("action '{}': unknown key '{}'; it has 'controls' and 'dead_zone'", name,
                           member.key);
        }
    }

    Action action{
        name, {}, deadZone.isNull() ? Action::kUsualDeadZone : static_cast<float>(deadZone.number())};
    for (const Value& each : controls.items()) {
        const Result<Control> control = controlFrom(each);
        if (!control) {
            return failure("action '{}': {}", name, control.error());
        }
        action.controls.push_back(*control);
    }
    return action;
}

Result<std::vector<Action>> actionsFrom(const Value& written) {
    if (!written.isObject() && !written.isNull()) {
        return failure("expected an object with a list of controls for each action, found {}",
                       describe(written));
    }

    std::vector<Action> actions;
    for (const auto& [name, controls] : written.members()) {
        const Result<Action> action = actionFrom(name, controls);
        if (!action) {
            return tl::unexpected(action.error());
        }
        actions.push_back(*action);
    }
    return actions;
}

} // namespace diorama

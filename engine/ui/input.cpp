#include "engine/ui/input.h"

#include "engine/schema/near_miss.h"
#include "engine/ui/game_window.h"
#include "engine/world/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace diorama {

namespace {

/// An axis counts as held from so far on.
constexpr float kHeldTilt = 0.5f;

} // namespace

Input::Input(World& world) : screenSize_(windowSettingsOf(world).size) {
    if (Result<std::vector<Action>> actions = actionsFrom(world.services().settings["actions"])) {
        for (Action& action : *actions) {
            bind(std::move(action));
        }
    }
}

bool Input::Buttons::set(std::string_view key, bool isDown) {
    const std::size_t index = std::ranges::find(keyNames(), key) - keyNames().begin();
    if (index == keyNames().size() || down[index] == isDown) {
        return false;
    }

    down[index] = isDown;
    if (isDown) {
        pressed[index] = true;
    } else {
        released[index] = true;
    }
    return true;
}

Value Input::Buttons::encoded() const {
    std::vector<Member> members;
    for (const auto& [name, keys] : {std::pair("down", down), {"pressed", pressed}, {"released", released}}) {
        Names names;
        for (std::size_t index = 0; index < keyNames().size(); ++index) {
            if (keys[index]) {
                names.push_back(keyNames()[index]);
            }
        }
        if (!names.empty()) {
            members.push_back({name, Value::texts(names)});
        }
    }
    return Value::object(std::move(members));
}

Input::Buttons Input::Buttons::decoded(const Value& written) {
    const auto keysIn = [](const Value& names) {
        Buttons buttons;
        for (const Value& name : names.items()) {
            buttons.set(name.text(), true);
        }
        return buttons.down;
    };
    return {keysIn(written["down"]), keysIn(written["pressed"]), keysIn(written["released"])};
}

void Input::addHostInput(std::vector<Member>& out) const {
    const std::array pointer{
        next_.mouse.x,      next_.mouse.y,      next_.movement.x, next_.movement.y,
        next_.clickPlace.x, next_.clickPlace.y, next_.wheel,      static_cast<float>(next_.hasMouse)};
    out.insert(out.end(), {{"keys", next_.keys.encoded()},
                           {"places", next_.places.encoded()},
                           {"axes", Value::numbers(next_.axes)},
                           {"mouse", Value::numbers(pointer)},
                           {"screen", Value::list({screenSize_.x, screenSize_.y})}});
}

void Input::takeHostInput(const Value& all) {
    const auto number = [&](const char* list, std::size_t index) {
        const Value numbers = all[list];
        return index < numbers.items().size()
                   ? static_cast<float>(std::clamp(numbers.items()[index].number(), -1e9, 1e9))
                   : 0;
    };

    next_ = {.keys = Buttons::decoded(all["keys"]),
             .places = Buttons::decoded(all["places"]),
             .mouse = {number("mouse", 0), number("mouse", 1)},
             .movement = {number("mouse", 2), number("mouse", 3)},
             .clickPlace = {number("mouse", 4), number("mouse", 5)},
             .wheel = number("mouse", 6),
             .hasMouse = number("mouse", 7) != 0};
    for (std::size_t axis = 0; axis < next_.axes.size(); ++axis) {
        next_.axes.at(axis) = number("axes", axis);
    }
    screenSize_ = glm::max(glm::vec2(number("screen", 0), number("screen", 1)), 1.0f);
}

void Input::setKey(std::string_view key, std::string_view place, bool down) {
    next_.places.set(place, down);
    if (next_.keys.set(key, down) && down && key == "mouse_left") {
        next_.clickPlace = next_.mouse;
    }
}

void Input::setMouse(glm::vec2 position) {
    if (std::exchange(hasSeenMouse_, true)) {
        next_.movement += position - next_.mouse;
    }
    next_.mouse = position;
    next_.hasMouse = true;
}

void Input::moveLockedMouse(glm::vec2 movement) {
    next_.movement += movement;
    next_.mouse = screenSize_ / 2.0f;
    next_.hasMouse = true;

    // Where the pointer comes back is no movement.
    hasSeenMouse_ = false;
}

void Input::releaseAll() {
    for (Buttons* buttons : {&next_.keys, &next_.places}) {
        buttons->released |= std::exchange(buttons->down, {});
    }
    next_.axes = {};
}

void Input::beginFrame() {
    lastAxes_ = now_.axes;
    now_ = next_;
    next_ = {.keys = {now_.keys.down},
             .places = {now_.places.down},
             .axes = now_.axes,
             .mouse = now_.mouse,
             .clickPlace = now_.clickPlace,
             .hasMouse = now_.hasMouse};

    for (ActionState& state : actions_) {
        update(state);
    }
}

void Input::update(ActionState& state) const {
    float sum = 0;
    bool isHeld = false;
    bool isTapped = false;
    for (const Control& control : state.action.controls) {
        const float amount = control.isAxis ? tiltOf(control.index, state.action.deadZone)
                                            : static_cast<float>(now_.places.down[control.index] ||
                                                                 now_.places.pressed[control.index]);
        sum += amount * control.sign;

        // An axis is held only towards its sign, so that one stick can serve two actions.
        isHeld =
            isHeld || (control.isAxis ? amount * control.sign > kHeldTilt : now_.places.down[control.index]);
        isTapped = isTapped || (!control.isAxis && now_.places.pressed[control.index]);
    }

    const bool wasHeld = std::exchange(state.isHeld, isHeld);
    state.value = std::clamp(sum, -1.0f, 1.0f);
    state.wasPressed = isTapped || (isHeld && !wasHeld);
    state.wasReleased = !isHeld && (wasHeld || isTapped);
}

float Input::tiltOf(std::size_t axis, float deadZone) const {
    // A stick's dead zone is round, so that it does not cling to the four main directions.
    constexpr std::size_t kStickAxes = 4;
    const float own = now_.axes.at(axis);
    const float tilt = axis < kStickAxes ? std::hypot(own, now_.axes.at(axis ^ 1)) : std::abs(own);
    return tilt > deadZone ? own / tilt * std::min((tilt - deadZone) / (1 - deadZone), 1.0f) : 0;
}

bool Input::isDown(std::string_view name) const {
    const ActionState* state = stateOf(name);
    return state != nullptr ? state->isHeld || state->wasPressed
                            : (now_.keys.down | now_.keys.pressed)[indexOf(name)];
}

bool Input::wasPressed(std::string_view name) const {
    const ActionState* state = stateOf(name);
    return state != nullptr ? state->wasPressed : now_.keys.pressed[indexOf(name)];
}

bool Input::wasReleased(std::string_view name) const {
    const ActionState* state = stateOf(name);
    return state != nullptr ? state->wasReleased : now_.keys.released[indexOf(name)];
}

float Input::axis(std::string_view name) const {
    if (const ActionState* state = stateOf(name)) {
        return state->value;
    }
    const std::size_t index = std::ranges::find(kPadAxes, name) - kPadAxes.begin();
    return index < kPadAxes.size() ? tiltOf(index, Action::kUsualDeadZone) : static_cast<float>(isDown(name));
}

void Input::bind(Action action) {
    const auto known =
        std::ranges::find(actions_, action.name, [](const ActionState& state) { return state.action.name; });
    if (known != actions_.end()) {
        known->action = std::move(action);
    } else {
        actions_.push_back({std::move(action)});
    }
}

const Action* Input::actionNamed(std::string_view name) const {
    const ActionState* state = stateOf(name);
    return state != nullptr ? &state->action : nullptr;
}

std::string Input::controlPressed() const {
    for (std::size_t index = 0; index < keyNames().size(); ++index) {
        if (now_.places.pressed[index]) {
            return keyNames()[index];
        }
    }
    for (std::size_t index = 0; index < kPadAxes.size(); ++index) {
        if (std::abs(now_.axes.at(index)) > kHeldTilt && std::abs(lastAxes_.at(index)) <= kHeldTilt) {
            return fmt::format("{}{}", now_.axes.at(index) < 0 ? "-" : "", kPadAxes.at(index));
        }
    }
    return {};
}

const Input::ActionState* Input::stateOf(std::string_view action) const {
    const auto found =
        std::ranges::find_if(actions_, [&](const ActionState& state) { return state.action.name == action; });
    return found != actions_.end() ? &*found : nullptr;
}

std::size_t Input::indexOf(std::string_view key) const {
    const auto found = std::ranges::find(keyNames(), key);
    if (found != keyNames().end()) {
        return found - keyNames().begin();
    }

    std::vector<std::string> known(keyNames().begin(), keyNames().end());
    for (const ActionState& state : actions_) {
        known.push_back(state.action.name);
    }
    throw std::invalid_argument(fmt::format("unknown key {}'{}'{}", actions_.empty() ? "" : "or action ", key,
                                            thenSuggest(didYouMean(key, known))));
}

} // namespace diorama

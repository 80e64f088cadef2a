#include "engine/ui/ui_feature.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/ui/game_window.h"
#include "engine/ui/hud.h"
#include "engine/world/needed_system.h"
#include "engine/world/world.h"

namespace diorama {
namespace {

template <bool (Input::*Ask)(std::string_view) const>
bool askKey(const World& world, const std::string& key) {
    return (needed<Input>(world).*Ask)(key);
}

template <glm::vec2 (Input::*Ask)() const>
glm::vec3 askMouse(const World& world) {
    return {(needed<Input>(world).*Ask)(), 0};
}

double askWheel(const World& world) {
    return needed<Input>(world).wheel();
}

void lockMouse(World& world, bool locks) {
    needed<Input>(world).lockMouse(locks);
}

double askAxis(const World& world, const std::string& name) {
    return needed<Input>(world).axis(name);
}

glm::vec3 askDirection(const World& world, const std::string& across, const std::string& along) {
    const glm::vec3 way(needed<Input>(world).axis(across), 0, -needed<Input>(world).axis(along));
    return way / std::max(glm::length(way), 1.0f) + 0.0f;
}

void bindAction(World& world, const std::string& name, const Value& controls) {
    Result<Action> action = actionFrom(name, controls);
    if (!action) {
        throw std::invalid_argument(action.error());
    }
    needed<Input>(world).bind(std::move(*action));
}

std::optional<Value> controlsOf(const World& world, const std::string& name) {
    const Action* action = needed<Input>(world).actionNamed(name);
    if (action == nullptr) {
        return std::nullopt;
    }

    Names names;
    std::ranges::transform(action->controls, std::back_inserter(names), &Control::name);
    return Value::texts(names);
}

std::optional<std::string> askControlPressed(const World& world) {
    const std::string name = needed<Input>(world).controlPressed();
    return name.empty() ? std::nullopt : std::optional(name);
}

bool isMouseOverUi(const World& world) {
    return needed<Input>(world).isMouseClaimed() || needed<Hud>(world).hasButtonUnderMouse();
}

void setWindowTitle(World& world, const std::string& title) {
    needed<GameWindow>(world).title = title.substr(0, 1000);
}

void setFullscreen(World& world, bool isOn) {
    needed<GameWindow>(world).settings.isFullscreen = isOn;
}

bool isFullscreen(const World& world) {
    return needed<GameWindow>(world).settings.isFullscreen;
}

void setHudAnchor(World& world, const std::string& place) {
    needed<Hud>(world).setAnchor(place);
}

void addHudText(World& world, const std::string& text, std::optional<Color> color) {
    needed<Hud>(world).add({HudItem::Kind::Text, text, color});
}

bool addHudButton(World& world, const std::string& label) {
    return needed<Hud>(world).add({HudItem::Kind::Button, label});
}

void addHudBar(World& world, double fraction, const std::optional<std::string>& label,
               std::optional<Color> color) {
    needed<Hud>(world).add({HudItem::Kind::Bar, label.value_or(""), color,
                            std::clamp(static_cast<float>(fraction), 0.0f, 1.0f)});
}

} // namespace

void addUiFeature(Schema& schema) {
    describeSystem<Input>(schema, "input", "Takes the keyboard and the mouse for this frame.")
        .step(&Input::beginFrame, {.stage = "input", .provides = {"input"}});
    describeFunction(schema, "input.down", {"key"}, "Whether a key, a button or an action is held.",
                     askKey<&Input::isDown>);
    describeFunction(schema, "input.pressed", {"key"}, "Whether it went down since the last frame.",
                     askKey<&Input::wasPressed>);
    describeFunction(schema, "input.released", {"key"}, "Whether it went up since the last frame.",
                     askKey<&Input::wasReleased>);
    describeFunction(schema, "input.mouse", {}, "The pointer, in pixels from the top left.",
                     askMouse<&Input::mouse>);
    describeFunction(schema, "input.mouseMovement", {}, "How far it moved since the last frame.",
                     askMouse<&Input::mouseMovement>);
    describeFunction(schema, "input.wheel", {},
                     "The notches turned since the last frame; forwards is positive.", askWheel);
    describeFunction(schema, "input.lockMouse", {"locked"},
                     "Hides the pointer and keeps it in the middle, so that only its movement counts.",
                     lockMouse);

    describeFunction(schema, "input.axis", {"action"},
                     "From -1 to 1: the sum of an action's controls, or one axis of the gamepad.", askAxis);
    describeFunction(schema, "input.direction", {"right", "forward"},
                     "Two axes as a direction on the ground, at most 1 long. Forward is -Z.", askDirection);
    describeFunction(schema, "input.bind", {"action", "controls"},
                     "Gives an action other controls, as diorama.json lists them, or makes a new one.",
                     bindAction);
    describeFunction(schema, "input.controls", {"action"},
                     "The names of its controls, or nil if there is no such action.", controlsOf);
    describeFunction(schema, "input.controlPressed", {},
                     "The name of a control that went down since the last frame, or nil.", askControlPressed);
    describeFunction(schema, "input.isMouseOverUi", {}, "Whether the mouse is over a button or a panel.",
                     isMouseOverUi);

    describeSystem<GameWindow>(schema, "screen", "Holds what the game wants of its window.");
    describeFunction(schema, "screen.size", {}, "The picture's width and height, in the mouse's pixels.",
                     askMouse<&Input::screenSize>);
    describeFunction(schema, "screen.setTitle", {"title"}, "Of the window.", setWindowTitle);
    describeFunction(schema, "screen.setFullscreen", {"on"}, "It has no effect in the editor.",
                     setFullscreen);
    describeFunction(schema, "screen.isFullscreen", {}, "Whether the game has asked for that.", isFullscreen);

    describeSystem<Hud>(schema, "hud", "Finds the button that was clicked, and clears the HUD.")
        .step(&Hud::beginFrame, {.stage = "messages", .needs = {"input"}});
    describeFunction(schema, "hud.anchor", {"place"},
                     "Where the next items go, from top_left through center to bottom_right.", setHudAnchor);
    describeFunction(schema, "hud.text", {"text", "color"}, "Shows text for this frame.", addHudText);
    describeFunction(schema, "hud.button", {"label"},
                     "Shows a button for this frame, and says whether it was clicked.", addHudButton);
    describeFunction(schema, "hud.bar", {"fraction", "label", "color"},
                     "Shows a bar for this frame, filled from 0 to 1.", addHudBar);
}

} // namespace diorama

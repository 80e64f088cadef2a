#include "engine/ui/ui_feature.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/ui/hud.h"
#include "engine/world/world.h"

namespace diorama {
namespace {

template <class T>
T& needed(const World& world) {
    T* system = world.system<T>();
    return system != nullptr ? *system
                             : throw std::invalid_argument("no policy that the project allows brings this");
}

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
    describeFunction(schema, "input.down", {"key"}, "Whether a key or mouse button is held.",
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

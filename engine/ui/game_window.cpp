#include "engine/ui/game_window.h"

#include "assets/asset_cache.h"
#include "engine/world/world.h"

namespace diorama {

Result<WindowSettings> windowSettingsFrom(const Value& written) {
    if (!written.isObject() && !written.isNull()) {
        return failure("expected an object, found {}", describe(written));
    }

    WindowSettings settings;
    for (const auto& [key, value] : written.members()) {
        if (key == "size") {
            const auto size =
                Field{{.min = 1, .max = 16384}, {}, FieldType::Vec2, glm::vec2(settings.size)}.decode(value);
            if (!size) {
                return failure("size: {}", size.error().message);
            }
            settings.size = std::get<glm::vec2>(*size);
        } else if (key == "fullscreen" && value.isBool()) {
            settings.isFullscreen = value.flag();
        } else if (key == "icon" && value.isText()) {
            settings.icon = value.text();
        } else {
            return failure(
                "'{}' cannot be {}; a window has a list 'size', a flag 'fullscreen' and a path 'icon'", key,
                describe(value));
        }
    }
    return settings;
}

WindowSettings windowSettingsOf(const World& world) {
    return windowSettingsFrom(world.services().settings["window"]).value_or(WindowSettings());
}

GameWindow::GameWindow(World& world)
    : title(world.services().settings["name"].text()), settings(windowSettingsOf(world)), world_(world) {}

void GameWindow::check(Diagnostics& out) const {
    if (settings.icon.empty()) {
        return;
    }
    if (const Result<void> found = world_.assets().checkFile(settings.icon); !found) {
        out.push_back({.severity = Severity::Warning,
                       .file = kProjectFileName,
                       .path = {"window", "icon"},
                       .message = found.error()});
    }
}

} // namespace diorama

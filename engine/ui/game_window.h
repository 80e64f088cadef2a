#pragma once

#include "assets/result.h"
#include "engine/schema/value.h"
#include "engine/world/hooks.h"

#include <glm/vec2.hpp>

namespace diorama {

/// The setting "window" of a project.
struct WindowSettings {
    glm::ivec2 size{1280, 720};
    bool isFullscreen = false;

    /// A picture's project path, or empty.
    std::string icon;
};

Result<WindowSettings> windowSettingsFrom(const Value& written);

/// Those of a World's project, or the defaults if they are faulty.
WindowSettings windowSettingsOf(const World& world);

/// What the game wants of its window. A host follows it between frames.
class GameWindow final : public System {
public:
    explicit GameWindow(World& world);

    void check(Diagnostics& out) const override;

    /// The title is empty if the project has no name.
    std::string title;
    WindowSettings settings;

private:
    World& world_;
};

} // namespace diorama

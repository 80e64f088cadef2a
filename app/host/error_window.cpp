#include "app/host/error_window.h"

#include "app/host/contexts.h"
#include "engine/ui/imgui/imgui_layer.h"

#include <glad/gl.h>

#include <chrono>
#include <thread>

namespace diorama {

void showErrorWindow(const std::string& title, const std::string& text) {
    constexpr float kMargin = 24;
    const Result<std::unique_ptr<Context>> opened = openWindow(title, {760, 360}, true);
    if (!opened) {
        return;
    }

    Context& window = **opened;
    ImGuiLayer layer(window.pixelRatio());
    const auto dismisses = [](const InputEvent& event) {
        return event.kind == InputEvent::Kind::KeyDown && (event.key == "escape" || event.key == "enter");
    };

    for (bool isOpen = true; isOpen;
         isOpen = window.present() && std::ranges::none_of(window.takeEvents(), dismisses)) {
        glClearColor(0.12f, 0.13f, 0.15f, 1);
        glClear(GL_COLOR_BUFFER_BIT);

        layer.begin(window.size());
        const float width = layer.size().x - 2 * kMargin;
        layer.draw(layer.setText("The game cannot start.", {.size = 22}), glm::vec2(kMargin),
                   {{1, 0.55f, 0.5f, 1}});
        layer.draw(layer.setText(text, {.size = 15, .width = width}), {kMargin, kMargin + 44}, {});
        layer.end();
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
}

} // namespace diorama

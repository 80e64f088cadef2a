#pragma once

#include "engine/game_ui/game_ui.h"
#include "engine/ui/imgui/imgui_layer.h"

namespace diorama {

/// Adds the live elements to a layer that has begun, which stands for the whole screen.
void paintGameUi(GameUi& ui, ImGuiLayer& layer);

} // namespace diorama

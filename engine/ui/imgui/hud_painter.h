#pragma once

#include "engine/ui/hud.h"
#include "engine/ui/imgui/imgui_layer.h"

namespace diorama {

/// Lays out a HUD's items and adds them to the ImGuiLayer that has begun.
void paintHud(Hud& hud, ImGuiLayer& layer);

} // namespace diorama

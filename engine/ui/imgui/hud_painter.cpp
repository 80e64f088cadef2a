#include "engine/ui/imgui/hud_painter.h"

#include "engine/ui/imgui/imgui_layer.h"

#include <glm/glm.hpp>
#include <imgui.h>

namespace diorama {
namespace {

// Laid out by hand, since an ImGui window finds its size only on a second frame, and a screenshot has one.

constexpr float kScreenMargin = 14;
constexpr float kPanelPadding = 10;
constexpr float kItemGap = 6;
constexpr float kLeastBarWidth = 200;

ImVec2 pointOf(glm::vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

TextBlock textOf(const HudItem& item, ImGuiLayer& layer) {
    return layer.setText(item.text, {.size = 16.5f});
}

glm::vec2 itemSize(const HudItem& item, ImGuiLayer& layer) {
    if (item.kind == HudItem::Kind::Text) {
        return textOf(item, layer).size;
    }
    return item.kind == HudItem::Kind::Button
               ? textOf(item, layer).size + glm::vec2(28, 12)
               : glm::max(textOf(item, layer).size + glm::vec2(16, 4), {kLeastBarWidth, 0});
}

void paintItem(ImGuiLayer& layer, const HudItem& item, glm::vec2 mouse) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 min = pointOf(item.min);
    const ImVec2 max = pointOf(item.max);

    if (item.kind == HudItem::Kind::Text) {
        layer.draw(textOf(item, layer), item.min, item.color.value_or(Color()));
        return;
    }

    if (item.kind == HudItem::Kind::Button) {
        canvas.AddRectFilled(
            min, max, item.covers(mouse) ? IM_COL32(76, 141, 246, 255) : IM_COL32(52, 98, 178, 255), 5);
    } else {
        canvas.AddRectFilled(min, max, IM_COL32(255, 255, 255, 36), 4);
        if (item.fraction > 0) {
            canvas.AddRectFilled(min, {glm::mix(min.x, max.x, item.fraction), max.y},
                                 item.color ? packedColor(*item.color) : IM_COL32(62, 150, 88, 255), 4);
        }
    }
    layer.draw(textOf(item, layer), (item.min + item.max - textOf(item, layer).size) / 2.0f, Color());
}

void paintStack(Hud& hud, std::size_t anchor, ImGuiLayer& layer) {
    glm::vec2 size(0, -kItemGap);
    for (const HudItem& item : hud.items()) {
        if (item.anchor == anchor) {
            size = {std::max(size.x, itemSize(item, layer).x), size.y + itemSize(item, layer).y + kItemGap};
        }
    }
    if (size.y < 0) {
        return;
    }

    const float inset = kScreenMargin + kPanelPadding;
    const glm::vec2 room = layer.size() - 2 * inset - size;
    glm::vec2 corner = inset + glm::max(room, 0.0f) * glm::vec2(glm::uvec2(anchor % 3, anchor / 3)) / 2.0f;

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(pointOf(corner - kPanelPadding), pointOf(corner + size + kPanelPadding),
                         IM_COL32(16, 18, 22, 190), 8);

    for (HudItem& item : hud.items()) {
        if (item.anchor == anchor) {
            item.min = corner;
            item.max = corner + glm::vec2(size.x, itemSize(item, layer).y);
            corner.y = item.max.y + kItemGap;
            paintItem(layer, item, hud.mouse());
        }
    }
}

} // namespace

void paintHud(Hud& hud, ImGuiLayer& layer) {
    for (std::size_t anchor = 0; anchor < kHudAnchors.size(); ++anchor) {
        paintStack(hud, anchor, layer);
    }
}

} // namespace diorama

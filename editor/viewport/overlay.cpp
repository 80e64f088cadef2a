#include "editor/viewport/overlay.h"

#include "editor/extension/sketch.h"
#include "editor/widgets/theme.h"

#include <imgui.h>

namespace diorama {

void paintStatistics(std::span<const Statistic> statistics) {
    // Laid out by hand, since an ImGui window finds its size only on a second frame, and we draw on demand.
    constexpr float kMargin = 10;
    constexpr float kWidth = 150;
    const float line = ImGui::GetTextLineHeight() + 2;

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled({kMargin, kMargin},
                         {kMargin + kWidth, kMargin + 12 + line * static_cast<float>(statistics.size())},
                         inkOf(theme::plate(190)), 6);

    float top = kMargin + 7;
    for (const auto& [name, figure] : statistics) {
        canvas.AddText({kMargin * 2, top}, inkOf(theme::kDimText.lighter(135)), name.c_str());
        canvas.AddText({kWidth - ImGui::CalcTextSize(figure.c_str()).x, top}, inkOf(theme::kText),
                       figure.c_str());
        top += line;
    }
}

} // namespace diorama

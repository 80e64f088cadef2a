#include "editor/viewport/overlay.h"

#include "editor/widgets/theme.h"

#include <QRawFont>
#include <QtEndian>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cstring>

namespace diorama {
namespace {

constexpr float kFontSize = 15;

ImU32 toImGui(const QColor& color) {
    return IM_COL32(color.red(), color.green(), color.blue(), color.alpha());
}

/// Qt tells no font's file, but gives its tables, from which ImGui's rasteriser needs only a few.
QByteArray fontFile(const QFont& font) {
    const QRawFont raw = QRawFont::fromFont(font);
    std::vector<std::pair<QByteArray, QByteArray>> tables;
    for (const char* tag : {"CFF ", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"}) {
        if (QByteArray table = raw.fontTable(tag); !table.isEmpty()) {
            tables.emplace_back(tag, table);
        }
    }
    if (tables.size() < 6) {
        return {};
    }

    QByteArray directory;
    QByteArray contents;
    const auto append = [&](qsizetype number) {
        const quint32 word = qToBigEndian(static_cast<quint32>(number));
        directory.append(reinterpret_cast<const char*>(&word), sizeof word);
    };

    append(0x00010000);
    append(std::ssize(tables) << 16);
    append(0);
    for (const auto& [tag, table] : tables) {
        directory += tag;
        append(0);
        append(12 + 16 * std::ssize(tables) + contents.size());
        append(table.size());
        contents += table;
    }
    return directory + contents;
}

} // namespace

Overlay::Overlay(const QFont& font, float pixelRatio)
    : context_(ImGui::CreateContext()), pixelRatio_(pixelRatio) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.FontGlobalScale = 1 / pixelRatio;

    ImFontConfig config;
    config.SizePixels = kFontSize * pixelRatio;
    if (const QByteArray file = fontFile(font); file.isEmpty()) {
        io.Fonts->AddFontDefault(&config);
    } else {
        void* owned = std::memcpy(IM_ALLOC(file.size()), file.data(), file.size());
        io.Fonts->AddFontFromMemoryTTF(owned, static_cast<int>(file.size()), config.SizePixels);
    }
    ImGui_ImplOpenGL3_Init("#version 410 core");
}

Overlay::~Overlay() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void Overlay::begin(glm::ivec2 pixels) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(pixels.x) / pixelRatio_, static_cast<float>(pixels.y) / pixelRatio_};
    io.DisplayFramebufferScale = {pixelRatio_, pixelRatio_};

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Overlay::addStatistics(std::span<const Statistic> statistics) {
    // Laid out by hand, since an ImGui window finds its size only on a second frame, and we draw on demand.
    constexpr float kMargin = 10;
    constexpr float kWidth = 150;
    const float line = ImGui::GetTextLineHeight() + 2;

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled({kMargin, kMargin},
                         {kMargin + kWidth, kMargin + 12 + line * static_cast<float>(statistics.size())},
                         IM_COL32(20, 22, 26, 190), 6);

    float top = kMargin + 7;
    for (const auto& [name, figure] : statistics) {
        canvas.AddText({kMargin * 2, top}, toImGui(theme::kDimText.lighter(135)), name.c_str());
        canvas.AddText({kWidth - ImGui::CalcTextSize(figure.c_str()).x, top}, toImGui(theme::kText),
                       figure.c_str());
        top += line;
    }
}

void Overlay::addAxes(const View& view, const glm::mat4& matrix) {
    const glm::mat4 toClip = view.viewProjection() * poseOf(matrix);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const auto onScreen = [&](const glm::vec4& clip) {
        return ImVec2((1 + clip.x / clip.w) / 2 * size.x, (1 - clip.y / clip.w) / 2 * size.y);
    };

    const glm::vec4 origin = toClip[3];
    if (!(origin.w > 0) || glm::length(glm::vec2(origin)) > origin.w * 2) {
        return;
    }

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    for (int axis = 0; axis < 3; ++axis) {
        canvas.AddLine(onScreen(origin), onScreen(origin + toClip[axis] * origin.w * 0.04f),
                       toImGui(theme::axisColor(QChar('X' + axis))), 2);
    }
    canvas.AddCircleFilled(onScreen(origin), 3, IM_COL32_WHITE);
}

void Overlay::end() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace diorama

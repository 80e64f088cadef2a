#include "engine/ui/imgui/imgui_layer.h"

#include <cmath>
#include <cstring>
#include <font.h>
#include <imgui.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif
#include <initializer_list>

namespace diorama {
namespace {

constexpr float kFontSize = 15;

} // namespace

ImGuiLayer::ImGuiLayer(float pixelRatio) : context_(ImGui::CreateContext()), pixelRatio_(pixelRatio) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.FontGlobalScale = 1 / pixelRatio;

    // Latin, Greek, Cyrillic, punctuation and arrows. ImGui keeps the pointer.
    static constexpr ImWchar kGlyphs[] = {0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x2026,
                                          0x20AC, 0x20AC, 0x2190, 0x2193, 0};
    for (const float size : {kFontSize, kFontSize * 1.35f}) {
        void* owned = std::memcpy(IM_ALLOC(sizeof kFont), kFont, sizeof kFont);
        io.Fonts->AddFontFromMemoryTTF(owned, sizeof kFont, std::round(size * pixelRatio), nullptr, kGlyphs);
    }

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    ImGui_ImplOpenGL3_Init("#version 410 core");
}

ImGuiLayer::~ImGuiLayer() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void ImGuiLayer::begin(glm::ivec2 pixels) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(pixels.x) / pixelRatio_, static_cast<float>(pixels.y) / pixelRatio_};
    io.DisplayFramebufferScale = {pixelRatio_, pixelRatio_};

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void ImGuiLayer::end() {
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImFont* ImGuiLayer::largeFont() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

} // namespace diorama

#include "engine/ui/imgui/imgui_layer.h"

#include <glad/gl.h>

#include <cmath>
#include <cstring>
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

#ifdef IMGUI_IMPL_OPENGL_ES3
constexpr const char* kShaderVersion = "#version 300 es";
#else
constexpr const char* kShaderVersion = "#version 410 core";
#endif

ImTextureID idOf(GLuint texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui takes a texture's name as a pointer.
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture});
}

} // namespace

/// It is dropped after a frame in which it was not drawn.
class LayerTexture {
public:
    explicit LayerTexture(const Image& image) {
        glGenTextures(1, &name_);
        glBindTexture(GL_TEXTURE_2D, name_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.rgba.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    LayerTexture(const LayerTexture&) = delete;
    LayerTexture& operator=(const LayerTexture&) = delete;
    ~LayerTexture() { glDeleteTextures(1, &name_); }

    GLuint use() {
        isUsed_ = true;
        return name_;
    }
    bool expires() { return !std::exchange(isUsed_, false); }

private:
    GLuint name_ = 0;
    bool isUsed_ = false;
};

struct CachedText {
    CachedText(TextStyle used, const TextPicture& picture, float pixelRatio)
        : style(std::move(used)), texture(picture.image),
          block{picture.size / pixelRatio, texture.use(), glm::vec2(-picture.margin) / pixelRatio,
                (glm::vec2(picture.image.width, picture.image.height) - picture.margin) / pixelRatio} {}

    TextStyle style;
    LayerTexture texture;
    TextBlock block;
};

struct ImGuiLayer::Textures {
    FontShelf fonts;
    std::multimap<std::string, CachedText, std::less<>> texts;
    std::map<std::shared_ptr<const Image>, LayerTexture> images;
};

ImGuiLayer::ImGuiLayer(float pixelRatio)
    : context_(ImGui::CreateContext()), pixelRatio_(pixelRatio), textures_(std::make_unique<Textures>()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.FontGlobalScale = 1 / pixelRatio;

    // Latin, Greek, Cyrillic, punctuation and arrows. ImGui keeps the pointer.
    static constexpr ImWchar kGlyphs[] = {0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x2026,
                                          0x20AC, 0x20AC, 0x2190, 0x2193, 0};
    const std::string_view font = builtinFontBytes();
    void* owned = std::memcpy(IM_ALLOC(font.size()), font.data(), font.size());
    io.Fonts->AddFontFromMemoryTTF(owned, static_cast<int>(font.size()), std::round(kFontSize * pixelRatio),
                                   nullptr, kGlyphs);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    ImGui_ImplOpenGL3_Init(kShaderVersion);
}

ImGuiLayer::~ImGuiLayer() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void ImGuiLayer::begin(glm::ivec2 pixels) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    size_ = glm::vec2(pixels) / pixelRatio_;
    io.DisplaySize = {size_.x, size_.y};
    io.DisplayFramebufferScale = {pixelRatio_, pixelRatio_};

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void ImGuiLayer::end() {
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

    for (auto each = textures_->texts.begin(); each != textures_->texts.end();) {
        each = each->second.texture.expires() ? textures_->texts.erase(each) : std::next(each);
    }
    for (auto each = textures_->images.begin(); each != textures_->images.end();) {
        each = each->second.expires() ? textures_->images.erase(each) : std::next(each);
    }
}

TextBlock ImGuiLayer::setText(std::string_view text, TextStyle style) {
    style.size = std::clamp(style.size * pixelRatio_, 1.0f, 1000.0f);
    style.width *= pixelRatio_;

    const auto [first, end] = textures_->texts.equal_range(text);
    auto known = std::find_if(first, end, [&](const auto& each) { return each.second.style == style; });
    if (known == end) {
        known = textures_->texts.emplace(
            std::piecewise_construct, std::tuple(text),
            std::forward_as_tuple(style, typeset(text, style, textures_->fonts), pixelRatio_));
    }
    known->second.texture.use();
    return known->second.block;
}

void ImGuiLayer::draw(const TextBlock& text, const glm::vec2& corner, const Color& color) const {
    // On whole pixels, or it would blur.
    const glm::vec2 min = glm::round(corner * pixelRatio_) / pixelRatio_ + text.min;
    const glm::vec2 max = min + text.max - text.min;
    ImGui::GetBackgroundDrawList()->AddImage(idOf(text.texture), {min.x, min.y}, {max.x, max.y}, {0, 0},
                                             {1, 1}, packedColor(color));
}

void ImGuiLayer::draw(const std::shared_ptr<const Image>& image, const glm::vec2& min, const glm::vec2& max,
                      const Color& color, float rounding) {
    const GLuint texture = textures_->images.try_emplace(image, *image).first->second.use();
    ImGui::GetBackgroundDrawList()->AddImageRounded(idOf(texture), {min.x, min.y}, {max.x, max.y}, {0, 0},
                                                    {1, 1}, packedColor(color), rounding);
}

std::uint32_t packedColor(const Color& color) {
    return ImGui::ColorConvertFloat4ToU32({color.rgba.r, color.rgba.g, color.rgba.b, color.rgba.a});
}

} // namespace diorama

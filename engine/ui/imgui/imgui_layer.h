#pragma once

#include "engine/schema/color.h"
#include "engine/ui/text/typesetter.h"
#include <glm/vec2.hpp>

struct ImGuiContext;

namespace diorama {

/// Text that is ready to draw, in logical pixels. It lasts until its layer ends the frame.
struct TextBlock {
    glm::vec2 size{0};
    unsigned texture = 0;

    /// Of the texture, from the text's corner.
    glm::vec2 min{0};
    glm::vec2 max{0};
};

/// A Dear ImGui context that draws over a picture. Its OpenGL context must be current for all that it does.
class ImGuiLayer {
public:
    /// `pixelRatio` is device pixels to a logical one.
    explicit ImGuiLayer(float pixelRatio);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ImGuiLayer& operator=(const ImGuiLayer&) = delete;
    ~ImGuiLayer();

    float pixelRatio() const { return pixelRatio_; }

    void begin(glm::ivec2 pixels);
    /// Draws into the bound framebuffer.
    void end();

    /// In logical pixels.
    glm::vec2 size() const { return size_; }

    /// Shaped, in any language. What was asked for in the last frame costs nothing.
    TextBlock setText(std::string_view text, TextStyle style);
    void draw(const TextBlock& text, const glm::vec2& corner, const Color& color) const;

    void draw(const std::shared_ptr<const Image>& image, const glm::vec2& min, const glm::vec2& max,
              const Color& color, float rounding);

private:
    struct Textures;

    ImGuiContext* context_;
    float pixelRatio_;
    glm::vec2 size_{0};
    std::unique_ptr<Textures> textures_;
};

/// As Dear ImGui packs it.
std::uint32_t packedColor(const Color& color);

} // namespace diorama

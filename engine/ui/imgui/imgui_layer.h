#pragma once

#include <glm/vec2.hpp>

struct ImFont;
struct ImGuiContext;

namespace diorama {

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

    /// Of the layer that has begun.
    static ImFont* largeFont();

private:
    ImGuiContext* context_;
    float pixelRatio_;
};

} // namespace diorama

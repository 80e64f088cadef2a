#pragma once

#include "editor/extension/sketch.h"
#include "editor/viewport/grid_pass.h"
#include "editor/viewport/outline_pass.h"
#include "engine/ui/hud.h"
#include "engine/ui/imgui/imgui_layer.h"
#include <QElapsedTimer>

namespace diorama {

/// Draws the viewport: the runtime's picture, then the editor's aids over it.
class ScenePainter {
public:
    struct Request {
        const World& world;
        std::span<const View> views;
        glm::ivec2 size;
        GLuint framebuffer;

        /// The aids are drawn for the last view.
        std::span<const Entity> outlined;
        /// A small picture over the aids.
        std::optional<View> inset;
        Sketch sketch;
        std::optional<float> gridDistance;
        bool statistics;
        /// Whether the canvas from `beginFrame` holds the views already.
        bool isDrawn;
        Hud* hud;
    };

    explicit ScenePainter(float pixelRatio) : overlay_(pixelRatio) {}

    bool hasSize(glm::ivec2 size) const { return renderer_.size() == size; }
    float pixelRatio() const { return overlay_.pixelRatio(); }
    /// For a running World, whose cameras draw between its scripts' callbacks.
    Canvas& beginFrame(glm::ivec2 size);
    void paint(const Request& request);

private:
    gl::Renderer renderer_{gl::kDefaultSamples};
    GridPass grid_;
    OutlinePass outline_;
    ImGuiLayer overlay_;
    QElapsedTimer clock_;
};

} // namespace diorama

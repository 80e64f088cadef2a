#pragma once

#include "editor/extension/sketch.h"
#include "editor/model/entity_source.h"
#include "editor/viewport/grid_pass.h"
#include "editor/viewport/guide_mesh_pass.h"
#include "editor/viewport/outline_pass.h"
#include "engine/game_ui/game_ui.h"
#include "engine/ui/hud.h"
#include "engine/ui/imgui/imgui_layer.h"
#include <QElapsedTimer>

namespace diorama {

/// Draws the viewport: the runtime's picture, then the editor's aids over it.
class ScenePainter {
public:
    /// What is drawn over one view.
    struct Aids {
        Sketch sketch;
        std::optional<float> gridDistance;
    };

    struct Request {
        const World& world;
        std::span<const View> views;
        glm::ivec2 size;
        GLuint framebuffer;

        /// None, or one for each view.
        std::vector<Aids> aids;

        /// Each has an outline of its own.
        std::span<const std::vector<Entity>> outlined;
        const World* ghosts;
        Backdrop backdrop;
        /// A small picture over the aids.
        std::optional<View> inset;
        bool statistics;

        /// Whether the canvas from `beginFrame` holds the views already.
        bool isDrawn;
        Hud* hud;
        GameUi* ui;
    };

    explicit ScenePainter(float pixelRatio);

    bool hasSize(glm::ivec2 size) const { return renderer_.size() == size; }
    float pixelRatio() const { return overlay_.pixelRatio(); }
    /// For a running World, whose cameras draw between its scripts' callbacks.
    Canvas& beginFrame(glm::ivec2 size);
    void warmUp(const World& world) { renderer_.warmUp(world); }
    void paint(const Request& request);

private:
    void drawView(const Request& request, std::size_t index);
    /// False if the level cannot be shown.
    bool drawBackdrop(const Backdrop& backdrop, View view);
    void paintSketches(const Request& request);
    void readDepths();
    gl::Renderer renderer_{gl::kDefaultSamples};
    GridPass grid_;
    GuideMeshPass guideMeshes_;
    OutlinePass outline_;
    gl::Program dimmer_;

    /// Of the picture, from the bottom row up. Empty until a sketch asks.
    std::vector<float> depths_;
    ImGuiLayer overlay_;
    QElapsedTimer clock_;
};

} // namespace diorama

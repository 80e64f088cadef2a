#pragma once

#include "editor/viewport/grid_pass.h"
#include "editor/viewport/outline_pass.h"
#include "editor/viewport/overlay.h"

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
        Entity marked;
        std::optional<float> gridDistance;
        bool statistics;
    };

    ScenePainter(const QFont& font, float pixelRatio) : overlay_(font, pixelRatio) {}

    float pixelRatio() const { return overlay_.pixelRatio(); }
    void paint(const Request& request);

private:
    gl::Renderer renderer_{gl::kDefaultSamples};
    GridPass grid_;
    OutlinePass outline_;
    Overlay overlay_;
};

} // namespace diorama

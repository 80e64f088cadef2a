#pragma once

#include "app/host/contexts.h"
#include "engine/render/gl/renderer.h"
#include "tests/support/playing.h"
#include "tests/support/scenery.h"

#include <QImage>

namespace diorama {

/// A game that is drawn in this process, frame by frame. Only one can live at a time.
class Studio {
public:
    /// Its light volumes are baked before it starts.
    explicit Studio(const Names& entities, const Playing::Files& files = {}, int samples = 0,
                    glm::ivec2 size = {100, 100}, gl::Pace pace = gl::Pace::Still);

    World& world() const { return game.world(); }
    gl::Renderer& renderer() { return renderer_; }

    /// Draws without stepping. Throws if OpenGL has reported an error.
    void draw();
    QImage shoot();

    /// The linear light that a pixel of a new picture shows.
    glm::vec3 lightAt(int x, int y);

    Playing game;

private:
    glm::ivec2 size_;
    std::unique_ptr<Context> context_;
    gl::Renderer renderer_;
};

} // namespace diorama

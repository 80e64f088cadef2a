#pragma once

#include "engine/render/gl/renderer.h"

namespace diorama {

/// Draws a line round entities, through whatever hides them.
class OutlinePass {
public:
    OutlinePass();

    /// `width` is in pixels.
    void draw(gl::Renderer& renderer, const World& world, const View& view, std::span<const Entity> entities,
              float width);

private:
    gl::RenderTarget mask_{0};
    gl::Program program_;
};

} // namespace diorama

#pragma once

#include "engine/render/gl/renderer.h"

namespace diorama {

/// Draws a line round each of some things, through whatever hides them.
class OutlinePass {
public:
    OutlinePass();

    /// `width` is in pixels.
    void draw(gl::Renderer& renderer, const World& world, std::span<const View> views,
              std::span<const std::vector<Entity>> things, float width);

private:
    gl::RenderTarget mask_{{.hasDepth = true}};
    gl::Program program_;
};

} // namespace diorama

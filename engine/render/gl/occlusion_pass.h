#pragma once

#include "engine/render/components.h"
#include "engine/render/gl/render_target.h"
#include "engine/render/gl/variants.h"
#include "engine/render/view.h"

namespace diorama::gl {

/// Finds how much of the ambient light reaches each pixel, from the depths of a view.
class OcclusionPass {
public:
    /// Leaves the result bound to its unit.
    void draw(const RenderTarget& depths, const View& view, const Atmosphere& atmosphere);

private:
    Variants programs_{occlusionShaders()};
    RenderTarget noisy_;
    RenderTarget blurred_;
};

} // namespace diorama::gl

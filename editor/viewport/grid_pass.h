#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/view.h"

namespace diorama {

/// Draws the ground grid and its axes over a view whose depth is in the bound target.
class GridPass {
public:
    GridPass();

    /// `distance` is how far the user looks, which sets the spacing. `lineWidth` is in pixels.
    void draw(const View& view, float distance, float lineWidth) const;

private:
    gl::Program program_;
};

} // namespace diorama

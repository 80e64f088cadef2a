#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/render_pass.h"

namespace lighthouse {

/// Draws a glow round each lit beacon, in the colour of the sector that the eye is in.
class HaloPass final : public diorama::RenderPass {
public:
    HaloPass();

    void draw(const diorama::RenderFrame& frame) override;

private:
    diorama::gl::Program program_;
};

} // namespace lighthouse

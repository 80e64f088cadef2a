#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/gl/render_target.h"

namespace diorama::gl {

/// Runs the program in use over a part of a target, with what area.glsl reads. The corners are from 0 to 1.
inline void drawOver(const RenderTarget& target, const glm::vec4& corners, const Program& program) {
    // The margin keeps rounding from adding a pixel.
    const glm::vec4 exact = corners * glm::vec4(target.size(), target.size());
    const glm::ivec2 low = glm::floor(glm::vec2(exact) + 0.01f);
    const glm::ivec2 high = glm::ceil(glm::vec2(exact.z, exact.w) - 0.01f);

    target.bind({low, high - low});
    glDisable(GL_DEPTH_TEST);
    program.set("area", corners);
    program.set("targetSize", glm::vec4(target.size(), 0, 0));
    program.drawScreen();
}

} // namespace diorama::gl

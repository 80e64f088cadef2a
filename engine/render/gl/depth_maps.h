#pragma once

#include "engine/render/gl/gl_object.h"

#include <glm/glm.hpp>

namespace diorama::gl {

/// Square layers of depth, for a shadow sampler.
class DepthMaps {
public:
    DepthMaps(int side, int layers);

    GLuint texture() const { return depths_; }

    /// Clears a part of one layer, and has drawing go there until the scissor test is turned off.
    /// The part is in clip space: its left, bottom, right and top.
    void begin(int layer, const glm::vec4& part = {-1, -1, 1, 1}) const;

private:
    int side_;
    Framebuffer framebuffer_;
    TextureObject depths_;
};

} // namespace diorama::gl

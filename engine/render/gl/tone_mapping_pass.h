#pragma once

#include "engine/render/components.h"
#include "engine/render/gl/render_target.h"
#include "engine/render/gl/variants.h"

namespace diorama::gl {

/// Turns linear light into the finished picture, with bloom and grading on the way.
class ToneMappingPass {
public:
    /// Both targets are of one size, and without MSAA.
    void draw(const RenderTarget& linear, const RenderTarget& picture, const glm::ivec4& area,
              const PostEffects& effects);

private:
    /// Leaves the sum of some blurs in the first level, and gives how many.
    std::size_t blur(const RenderTarget& linear, const glm::ivec4& area);

    Variants programs_{toneMappingShaders()};
    Variants blurPrograms_{bloomShaders()};

    /// Each is half the size of the one before.
    std::vector<RenderTarget> levels_;
};

} // namespace diorama::gl

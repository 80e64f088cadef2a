#pragma once

#include "engine/render/gl/mesh_pass.h"
#include "engine/render/gl/render_target.h"

namespace diorama::gl {

/// Lays all that is see-through over the linear picture, from back to front: meshes, and what features have
/// queued.
class BlendedPass {
public:
    void queue(float distance, std::function<void()> draw) {
        queued_.push_back({distance, queued_.size(), std::move(draw)});
    }

    void draw(MeshPass& meshes, const RenderTarget& linear, const glm::ivec4& area);

private:
    struct Queued {
        float distance;
        std::size_t order;
        std::function<void()> draw;
    };

    void takeBackdrop(const RenderTarget& linear, const glm::ivec4& area);

    std::vector<Queued> queued_;

    /// What glass shows: the picture as it was before the glass was drawn.
    RenderTarget backdrop_{{GL_RGBA16F}};
};

} // namespace diorama::gl

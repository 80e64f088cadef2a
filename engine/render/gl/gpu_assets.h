#pragma once

#include "engine/render/draw_list.h"
#include "engine/render/gl/gl_object.h"

#include <map>

namespace diorama::gl {

/// The GPU's copies of geometry and images: made when first drawn, and freed after their originals.
class GpuAssets {
public:
    /// Makes `list` the one whose batches can be drawn.
    void upload(const DrawList& list);
    void draw(const Batch& batch);

    /// `srgb` says whether the image holds colours.
    void bind(int unit, const Texture& texture, bool srgb);

    void releaseUnused();

    /// Draw calls since the last time of asking.
    int takeDrawCount() { return std::exchange(drawCount_, 0); }

private:
    struct Vertices {
        VertexArray layout;
        Buffer vertices;
        Buffer indices;
    };

    /// Keyed by owner, not by address, which a later asset might reuse.
    template <class Original, class Copy>
    using Copies = std::map<std::weak_ptr<const Original>, Copy, std::owner_less<>>;

    const Vertices& verticesOf(const std::shared_ptr<const Geometry>& geometry);

    Copies<Geometry, Vertices> geometries_;
    Copies<Image, TextureObject> colorImages_;
    Copies<Image, TextureObject> dataImages_;
    Buffer instances_;
    int drawCount_ = 0;
};

} // namespace diorama::gl

#pragma once

#include "engine/render/draw_list.h"
#include "engine/render/gl/loader.h"
#include "engine/render/gl/table.h"
#include "engine/render/gl/variants.h"

#include <map>
#include <utility>

namespace diorama::gl {

/// The GPU's copies of geometry and images: made when first drawn, and freed after their originals.
class GpuAssets {
public:
    explicit GpuAssets(Pace pace) : anisotropy_(anisotropyLimit(pace)) {}

    /// Makes `list` the one whose batches can be drawn.
    void upload(const DrawList& list);

    /// What its mesh and its material need.
    static Variant variantFor(const Batch& batch);

    /// `program` is in use, and is of that variant. It is given the maps that the variant has.
    void draw(const Batch& batch, const Variant& variant, const Program& program);

    /// Binds it to `unit`, and gives its name.
    GLuint bind(int unit, const Texture& texture, bool srgb);

    void releaseUnused();

    /// Draw calls since the last time of asking.
    int takeDrawCount() { return std::exchange(drawCount_, 0); }

private:
    struct Vertices {
        VertexArray layout;
        Buffer vertices;
        Buffer indices;
        std::optional<Buffer> influences;
        std::optional<Table> morphs;
    };

    /// Keyed by owner, not by address, which a later asset might reuse.
    template <class Original, class Copy>
    using Copies = std::map<std::weak_ptr<const Original>, Copy, std::owner_less<>>;

    void bindMaps(const Batch& batch, const Variant& variant, const Program& program);
    void bindStack(int unit, const std::shared_ptr<const Image>& stack, bool srgb);
    void bindVertices(const Batch& batch, const Program& program);
    const Vertices& verticesOf(const std::shared_ptr<const Geometry>& geometry);

    Copies<Geometry, Vertices> geometries_;
    Copies<Image, TextureObject> colorImages_;
    Copies<Image, TextureObject> dataImages_;

    Buffer instances_;
    Table poseRows_;
    Vertices deformed_;
    float anisotropy_;
    int drawCount_ = 0;
};

} // namespace diorama::gl

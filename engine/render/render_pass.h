#pragma once

#include "engine/render/view.h"
#include "engine/schema/schema.h"

namespace diorama {

/// What a pass draws.
struct RenderFrame {
    const World& world;
    const View& view;

    /// The meshes that are in view.
    std::span<const Entity> visible;
};

/// One step of drawing a view. It is made when it first has to draw, with the OpenGL context current. It
/// starts with the picture bound, the depth test on and blending off.
class RenderPass {
public:
    virtual ~RenderPass() = default;

    virtual void draw(const RenderFrame& frame) = 0;
};

struct RenderPassType {
    std::string name;

    /// The pass that it follows.
    std::string after;
    std::function<std::unique_ptr<RenderPass>()> make;
};

/// Those that a Schema was extended by.
using RenderPasses = Catalog<RenderPassType>;

/// The renderer's own, in order.
inline constexpr std::array kBuiltinPasses{"shadows", "clear", "opaque", "sky", "blended"};

/// Throws std::invalid_argument if no pass is called `after`, or one is called `name`.
void addRenderPass(Schema& schema, RenderPassType type);

template <class Pass>
void describeRenderPass(Schema& schema, const std::string& name, const std::string& after) {
    addRenderPass(schema, {name, after, [] { return std::make_unique<Pass>(); }});
}

} // namespace diorama

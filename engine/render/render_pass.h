#pragma once

#include "engine/render/view.h"
#include "engine/schema/schema.h"

namespace diorama {

struct Image;

namespace gl {
class Program;
}

/// What the renderer offers a pass, for the view that it is drawing.
class RenderServices {
public:
    virtual ~RenderServices() = default;

    /// Has `draw` called among the blended meshes, in the turn of something so many metres from the eye. It
    /// is for a pass that comes before `blended`.
    virtual void drawBlendedAt(float distance, std::function<void()> draw) = 0;

    /// These two give OpenGL textures, and may change what is bound to unit 0. The depth is that of the solid
    /// meshes, and has the size of the whole picture.
    virtual unsigned depthTexture() = 0;
    virtual unsigned colorTexture(const std::shared_ptr<const Image>& image) = 0;

    /// GLSL to put before a shader's own, in either stage. It defines `vec3 lightAt(vec3 point)`, which is
    /// the light on a speck of dust, `float fogAt(float metres)`, which is how much of a colour is left,
    /// `vec3 fogColorAt(vec3 point)` and the uniform `exposure`. The text changes with what the scene uses.
    virtual const std::string& lightingSource() = 0;

    /// Gives the program in use what that source reads. It leaves texture units 0 to 7 alone.
    virtual void supplyLighting(const gl::Program& program) = 0;
};

/// What a pass draws.
struct RenderFrame {
    const World& world;
    const View& view;

    /// The meshes that are in view.
    std::span<const Entity> visible;
    RenderServices& services;
};

/// One step of drawing a view. It is made when it first has to draw, with the OpenGL context current. It
/// starts with the picture bound, the depth test on and blending off. Until `tone_mapping`, the picture holds
/// linear light, times the exposure. After that it holds sRGB, and its depth is not kept.
class RenderPass {
public:
    virtual ~RenderPass() = default;

    /// If not, it is skipped, and the view may be drawn more cheaply.
    virtual bool isNeeded(const World& /*world*/) const { return true; }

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
inline constexpr std::array kBuiltinPasses{"shadows", "clear", "opaque", "sky", "blended", "tone_mapping"};

/// Throws std::invalid_argument if no pass is called `after`, or one is called `name`.
void addRenderPass(Schema& schema, RenderPassType type);

template <class Pass>
void describeRenderPass(Schema& schema, const std::string& name, const std::string& after) {
    addRenderPass(schema, {name, after, [] { return std::make_unique<Pass>(); }});
}

} // namespace diorama

#pragma once

#include "engine/render/gl/silhouette_pass.h"
#include "engine/render/lights.h"

namespace diorama::gl {

struct Shadow {
    /// Which of the view's lights casts it.
    int light = 0;
    GLuint depths = 0;
    glm::mat4 viewProjection{1};
    /// The width of a texel, in metres.
    float grain = 0;
};

/// Draws the shadow map of one directional light, fitted to what the view sees nearby.
class ShadowPass {
public:
    explicit ShadowPass(SilhouettePass& silhouettes) : silhouettes_(silhouettes) {}

    /// Changes the framebuffer and the viewport if there is a shadow.
    std::optional<Shadow> draw(const World& world, const View& view, std::span<const PlacedLight> lights,
                               std::span<const Entity> visible);

private:
    struct Map {
        Map();

        Framebuffer framebuffer;
        TextureObject depths;
    };

    SilhouettePass& silhouettes_;
    std::optional<Map> map_;
    std::vector<Entity> casters_;
};

} // namespace diorama::gl

#pragma once

#include "engine/render/gl/mesh_pass.h"
#include "engine/render/gl/render_target.h"
#include "engine/render/gl/sky_pass.h"
#include "engine/render/render_pass.h"

namespace diorama::gl {

struct FrameCounts {
    int drawCalls = 0;
    /// Entities that passed culling, counted for each camera.
    std::size_t drawn = 0;
};

/// Draws Worlds into its own target. Its OpenGL context must be current for all that it does.
class Renderer final : public Canvas {
public:
    explicit Renderer(int samples);

    void beginFrame(glm::ivec2 size);

    glm::ivec2 size() const override { return target_.size(); }

    /// Leaves the target bound, with the view's depth in it.
    void draw(const World& world, const View& view) override;

    /// Adds the meshes of another World to the view that was just drawn, in the light of that.
    void drawMore(const World& world, const View& view);

    const RenderTarget& target() const { return target_; }
    const FrameCounts& counts() const { return counts_; }
    SilhouettePass& silhouettes() { return silhouettes_; }

private:
    // The built-in passes, which share what they prepare.
    void drawShadows(const RenderFrame& frame);
    void drawClear(const RenderFrame& frame);
    void drawOpaque(const RenderFrame& frame);
    void drawSky(const RenderFrame& frame);
    void drawBlended(const RenderFrame& frame);

    void drawPassesAfter(const std::string& name, const RenderFrame& frame);
    void bindPicture(const View& view) const;
    void clear(const View& view) const;

    RenderTarget target_;
    GpuAssets assets_;
    SilhouettePass silhouettes_{assets_};
    ShadowPass shadows_{silhouettes_};
    SkyPass sky_;
    MeshPass meshes_{assets_, shadows_, sky_};

    /// The features' own, by name.
    std::map<std::string, std::unique_ptr<RenderPass>> added_;

    std::vector<Entity> visible_;
    ViewLights lights_;
    FrameCounts counts_;
};

} // namespace diorama::gl

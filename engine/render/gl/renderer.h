#pragma once

#include "engine/render/gl/blended_pass.h"
#include "engine/render/gl/occlusion_pass.h"
#include "engine/render/gl/tone_mapping_pass.h"
#include "engine/render/render_pass.h"

namespace diorama::gl {

struct FrameCounts {
    int drawCalls = 0;
    /// Entities that passed culling, counted for each camera.
    std::size_t drawn = 0;
    /// The point and spot lights whose shadow maps had to be drawn again.
    int shadowMaps = 0;
};

/// Draws Worlds into its own target. Its OpenGL context must be current for all that it does.
class Renderer final : public Canvas, private RenderServices {
public:
    explicit Renderer(int samples, Pace pace = Pace::Live);

    void beginFrame(glm::ivec2 size);

    glm::ivec2 size() const override { return target_.size(); }

    /// Leaves the target bound.
    void draw(const World& world, const View& view) override;

    /// Compiles the shaders of all a World's meshes, be they out of view or not live, so that none stalls a
    /// later frame. It comes after `beginFrame`.
    void warmUp(const World& world);

    // These three need MSAA, and are for the view that was just drawn.

    /// Adds the meshes of another World, in the light of the first.
    void drawMore(const World& world, const View& view);

    /// Binds its linear light, which a view that keeps the picture goes on from.
    void bindLinearPicture(const View& view) const { linear_->bind(view.area); }

    /// Gives the target that view's depth, and binds it.
    void keepDepth(const View& view) const { linear_->copyTo(*picture_, view.area, GL_DEPTH_BUFFER_BIT); }

    const RenderTarget& target() const { return target_; }
    const FrameCounts& counts() const { return counts_; }
    SilhouettePass& silhouettes() { return silhouettes_; }

private:
    void drawBlendedAt(float distance, std::function<void()> draw) override {
        blended_.queue(distance, std::move(draw));
    }
    unsigned depthTexture() override;
    unsigned colorTexture(const std::shared_ptr<const Image>& image) override;
    const std::string& lightingSource() override;
    void supplyLighting(const Program& program) override;

    /// Into that picture, in whose pixels the view's area is.
    void drawInto(RenderTarget& picture, const World& world, const View& view);

    // The built-in passes, which share what they prepare.
    void drawShadows(const RenderFrame& frame);
    void drawClear(const RenderFrame& frame);
    void drawOpaque(const RenderFrame& frame);
    void drawSky(const RenderFrame& frame);
    void drawBlended(const RenderFrame& frame);
    void drawToneMapping(const RenderFrame& frame);

    void drawDepth(const RenderFrame& frame);
    void drawPassesAfter(const std::string& name, const RenderFrame& frame);
    RenderPass& passOf(const RenderPassType& type);
    bool needsLinearPicture(const World& world, const View& view);
    bool hasOcclusion() const;
    void bindCurrent() const;

    RenderTarget smoothLinear_;
    RenderTarget plainLinear_{{GL_RGBA16F, true}};
    RenderTarget resolved_{{GL_RGBA16F}};
    RenderTarget reduced_{{.hasDepth = true}};
    RenderTarget target_{{.hasDepth = true}};

    GpuAssets assets_;
    SilhouettePass silhouettes_{assets_};
    SceneLighting lighting_{silhouettes_};
    OcclusionPass occlusion_;
    MeshPass meshes_{assets_, lighting_};
    BlendedPass blended_;
    ToneMappingPass toneMapping_;

    /// The features' own, by name.
    std::map<std::string, std::unique_ptr<RenderPass>> added_;
    std::map<std::uint64_t, std::string> lightingSources_;

    // Of the view that is being drawn.
    const View* view_ = nullptr;
    RenderTarget* linear_ = &smoothLinear_;
    RenderTarget* picture_ = &target_;
    const RenderTarget* current_ = picture_;
    std::vector<Entity> visible_;
    bool hasDepthCopy_ = false;

    FrameCounts counts_;
};

} // namespace diorama::gl

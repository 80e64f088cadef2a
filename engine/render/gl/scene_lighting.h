#pragma once

#include "engine/render/gl/lamp_table.h"
#include "engine/render/gl/probe_textures.h"
#include "engine/render/gl/shadow_atlas.h"
#include "engine/render/gl/sky_pass.h"
#include "engine/render/gl/sun_shadows.h"

namespace diorama::gl {

/// All that lights one view, ready for any shader that is lit.
class SceneLighting {
public:
    explicit SceneLighting(SilhouettePass& silhouettes) : sunShadows_(silhouettes), atlas_(silhouettes) {}

    /// Draws the shadow maps too, which changes the framebuffer. Gives how many lamps' maps it has drawn.
    int prepare(const World& world, const View& view, std::span<const Entity> visible);

    const Atmosphere& atmosphere() const { return sky_.atmosphere(); }

    /// What it needs of a shader.
    const Variant& variant() const { return variant_; }
    void supply(const Program& program) const;

    void drawSky(bool isDirect) { sky_.draw(*view_, lights_, isDirect); }

private:
    const View* view_ = nullptr;
    ViewLights lights_;
    Variant variant_;
    std::vector<glm::vec4> packedSuns_;

    SkyPass sky_;
    SunShadows sunShadows_;
    ShadowAtlas atlas_;
    LampTable lamps_;
    ProbeTextures probes_;
};

} // namespace diorama::gl

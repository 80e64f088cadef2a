#pragma once

#include "engine/render/gl/variants.h"
#include "engine/render/lights.h"

namespace diorama::gl {

/// Fills whatever the opaque meshes left empty, and supplies the sky's light to other passes.
class SkyPass {
public:
    SkyPass();

    /// Takes the World's atmosphere, or the default one.
    void prepare(const World& world);

    /// What the atmosphere needs of any shader.
    Variant variant() const {
        return {.skyPicture = atmosphere_->sky != nullptr, .fog = atmosphere_->fog.w > 0};
    }

    /// Gives the program in use what sky.glsl reads.
    void supply(const Program& program) const;

    void draw(const View& view, const ViewLights& lights);

private:
    struct Pictures {
        std::weak_ptr<const Sky> original;
        TextureObject backdrop;
        TextureObject reflections;
    };

    Variants programs_;
    const Atmosphere usual_ = atmosphereOf({});
    const Atmosphere* atmosphere_ = &usual_;
    std::optional<Pictures> pictures_;
};

} // namespace diorama::gl

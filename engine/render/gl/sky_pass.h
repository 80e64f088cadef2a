#pragma once

#include "engine/render/gl/variants.h"
#include "engine/render/view_lights.h"

namespace diorama::gl {

/// Fills whatever the opaque meshes left empty, and supplies the sky's light to other passes.
class SkyPass {
public:
    /// Takes the World's atmosphere, or the default one.
    void prepare(const World& world);

    const Atmosphere& atmosphere() const { return *atmosphere_; }

    /// What the atmosphere needs of any shader.
    Variant variant() const {
        return Variant().with(kSkyPicture, atmosphere_->sky != nullptr).with(kFog, atmosphere_->fog.w > 0);
    }

    /// Gives the program in use what sky.glsl reads.
    void supply(const Program& program) const;

    void draw(const View& view, const ViewLights& lights, bool isDirect);

private:
    struct Pictures {
        std::weak_ptr<const Sky> original;
        TextureObject backdrop;
        TextureObject reflections;
    };

    Variants programs_{skyShaders()};
    const Atmosphere* atmosphere_ = nullptr;
    std::optional<Pictures> pictures_;
};

} // namespace diorama::gl

#include "engine/render/gl/scene_lighting.h"

namespace diorama::gl {

int SceneLighting::prepare(const World& world, const View& view, std::span<const Entity> visible) {
    view_ = &view;
    lights_.choose(world, view);
    sky_.prepare(world);

    packedSuns_.clear();
    for (const PlacedLight& sun : lights_.suns) {
        packedSuns_.emplace_back(-sun.direction, 0);
        packedSuns_.emplace_back(sun.lightSource.radiance, 0);
    }

    // A shader reads the first one without asking whether it is there.
    if (packedSuns_.empty()) {
        packedSuns_ = {{0, 1, 0, 0}, {0, 0, 0, 0}};
    }

    variant_ = {};
    if (view.shading != Shading::Lit) {
        return 0;
    }

    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    if (lights_.firstSunCasts) {
        sunShadows_.draw(world, view, lights_.suns.front(), visible);
    }
    const int drawn = atlas_.update(world, view, lights_.lamps);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);

    if (lights_.hasLamps) {
        lamps_.fill(view, lights_.lamps, atlas_.shadows());
    }
    probes_.update(world, lights_.live);

    variant_ = sky_.variant()
                   .with(kMoreSuns, lights_.suns.size() > 1)
                   .with(kLamps, lights_.hasLamps)
                   .with(kSunShadows, lights_.firstSunCasts)
                   .with(kLampShadows, lights_.hasCastingLamps)
                   .with(kProbes, !probes_.isEmpty());
    return drawn;
}

void SceneLighting::supply(const Program& program) const {
    program.set("suns", packedSuns_);
    program.set("sunCount", static_cast<int>(lights_.suns.size()));
    sky_.supply(program);

    if (variant_.needs[kSunShadows]) {
        sunShadows_.supply(program);
    }
    if (variant_.needs[kLamps]) {
        lamps_.supply(program, *view_);
        bindTexture(kLampShadowUnit, atlas_.texture(), GL_TEXTURE_2D_ARRAY);
    }
    if (variant_.needs[kProbes]) {
        probes_.supply(program);
    }
}

} // namespace diorama::gl

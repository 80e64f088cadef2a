#include "engine/render/gl/sky_pass.h"

#include "render/gl/shaders/common.glsl.h"
#include "render/gl/shaders/sky.frag.h"

namespace diorama::gl {

SkyPass::SkyPass() : program_(Program::forScreen({kCommonGlsl, kSkyFrag})) {}

void SkyPass::draw(const View& view) const {
    program_.use();
    program_.set("pose", view.pose);
    program_.set("projection", view.projection);
    program_.drawScreen();
}

} // namespace diorama::gl

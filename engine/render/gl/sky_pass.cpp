#include "engine/render/gl/sky_pass.h"

#include "engine/render/environment.h"

namespace diorama::gl {
namespace {

void uploadPanorama(GLuint texture, std::span<const Panorama> levels) {
    bindTexture(kSkyUnit, texture);
    GLint level = 0;
    for (const Panorama& panorama : levels) {
        glTexImage2D(GL_TEXTURE_2D, level++, GL_RGB16F, panorama.size.x, panorama.size.y, 0, GL_RGB, GL_FLOAT,
                     panorama.pixels.data());
    }

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

} // namespace

void SkyPass::prepare(const World& world) {
    atmosphere_ = &atmosphereIn(world);

    const std::shared_ptr<const Sky>& sky = atmosphere_->sky;
    if (!sky) {
        pictures_.reset();
    } else if (!pictures_ || pictures_->original.lock() != sky) {
        pictures_ = Pictures{sky};
        uploadPanorama(pictures_->backdrop, {&sky->backdrop, 1});
        uploadPanorama(pictures_->reflections, sky->reflections);
    }
}

void SkyPass::supply(const Program& program) const {
    if (pictures_) {
        bindTexture(kSkyUnit, pictures_->reflections);
        program.set("roughestLevel", static_cast<float>(atmosphere_->sky->reflections.size() - 1));
    }

    program.set("skyIntensity", atmosphere_->skyIntensity);
    program.set("toSky", atmosphere_->toSky);
    program.set("zenith", atmosphere_->zenith);
    program.set("horizon", atmosphere_->horizon);
    program.set("ground", atmosphere_->ground);
    program.set("irradiance", atmosphere_->irradiance);
    program.set("exposure", atmosphere_->exposure);
    program.set("ambient", atmosphere_->ambient);
    program.set("fog", glm::vec4(glm::vec3(atmosphere_->fog) * atmosphere_->exposure, atmosphere_->fog.w));
    program.set("isFogSkyLit", atmosphere_->isFogSkyLit ? 1.0f : 0.0f);
}

void SkyPass::draw(const View& view, const ViewLights& lights, bool isDirect) {
    const Program& program = programs_[variant().with(kDirect, isDirect)];
    program.use();
    supply(program);
    if (pictures_) {
        bindTexture(kSkyUnit, pictures_->backdrop);
    }
    program.set("isLowRange", atmosphere_->sky && atmosphere_->sky->isLowRange ? 1.0f : 0.0f);

    // Without perspective every pixel would see the same bit of sky, so the backdrop keeps a narrow one.
    const float height = view.isOrthographic() ? 0.3f : 1 / view.projection[1][1];
    program.set("toWorld", glm::mat3(view.pose[0] * height * view.projection[1][1] / view.projection[0][0],
                                     view.pose[1] * height, -view.pose[2]));

    const bool showsSun = !lights.suns.empty() && !lights.followsEye;
    program.set("toSun", showsSun ? -lights.suns.front().direction : glm::vec3(0));
    program.set("sunRadiance", showsSun ? lights.suns.front().lightSource.radiance : glm::vec3(0));
    program.drawScreen();
}

} // namespace diorama::gl

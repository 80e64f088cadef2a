#include "halo_pass.h"

#include "beacon.h"
#include "engine/render/components.h"
#include "engine/spatial/placements.h"

namespace lighthouse {
namespace {

using namespace diorama;

constexpr const char* kHaloShader = R"(
in vec2 screen;
uniform vec4 place; // the centre on the screen, and the radii
uniform vec4 tint;
out vec4 pixel;

void main() {
    float glow = max(1.0 - length((screen - place.xy) / place.zw), 0.0);
    pixel = vec4(tint.rgb, tint.a * glow * glow);
})";

Color colorTowards(const Beacon& beacon, const glm::vec3& toEye) {
    const float bearing = glm::mod(glm::degrees(std::atan2(toEye.x, -toEye.z)), 360.0f);
    const auto sector = std::ranges::find_if(
        beacon.sectors, [&](const Sector& each) { return bearing >= each.from && bearing < each.to; });
    return sector != beacon.sectors.end() ? sector->color : Color();
}

} // namespace

HaloPass::HaloPass() : program_(gl::Program::forScreen({kHaloShader})) {}

void HaloPass::draw(const RenderFrame& frame) {
    constexpr float kRadius = 2;
    const World& world = frame.world;
    const View& view = frame.view;

    glDisable(GL_DEPTH_TEST);
    program_.use();
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (!world.live(entity, world.schema().idOf<Beacon>()) ||
            !world.live(entity, world.schema().idOf<Light>())) {
            continue;
        }

        const glm::vec4 position = worldMatrixOf(world, entity)[3];
        if (const glm::vec4 clip = view.viewProjection() * position; clip.w > 0) {
            program_.set("place", glm::vec4(clip.x, clip.y, view.projection[0][0] * kRadius,
                                            view.projection[1][1] * kRadius) /
                                      clip.w);
            program_.set("tint",
                         colorTowards(*world.get<Beacon>(entity), view.eye() - glm::vec3(position)).linear());
            program_.blendScreen();
        }
    }
}

} // namespace lighthouse

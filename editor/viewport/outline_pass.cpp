#include "editor/viewport/outline_pass.h"

#include "engine/spatial/spatial_index.h"
#include "viewport/shaders/outline.frag.h"

namespace diorama {

namespace {

std::vector<Entity> thoseInView(const World& world, std::span<const Entity> entities, const View& view) {
    const Frustum frustum(view.viewProjection());
    std::vector<Entity> seen;
    if (auto* index = world.system<SpatialIndex>()) {
        std::ranges::copy_if(entities, std::back_inserter(seen),
                             [&](Entity entity) { return frustum.touches(index->boundsOf(entity)); });
    }
    return seen;
}

} // namespace

OutlinePass::OutlinePass() : program_(gl::Program::forScreen({kOutlineFrag})) {}

void OutlinePass::draw(gl::Renderer& renderer, const World& world, std::span<const View> views,
                       std::span<const std::vector<Entity>> things, float width) {
    mask_.resize(renderer.size());
    mask_.bind();
    glEnable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    for (const View& view : views) {
        glViewport(view.area.x, view.area.y, view.area.z, view.area.w);
        renderer.silhouettes().setResolution(view.resolution());
        for (std::size_t index = 0; index < things.size(); ++index) {
            renderer.silhouettes().draw(world, thoseInView(world, things[index], view), view.viewProjection(),
                                        gl::SilhouettePass::Purpose::Outline,
                                        static_cast<float>(index + 1) / 255);
        }
    }
    glDisable(GL_DEPTH_TEST);

    gl::bindTexture(0, mask_.texture());
    renderer.target().bind();
    program_.use();
    program_.set("mask", 0);
    program_.set("width", width);
    program_.blendScreen();
}

} // namespace diorama

#include "engine/render/gl/renderer.h"

#include "engine/spatial/spatial_index.h"

namespace diorama::gl {

void Renderer::beginFrame(glm::ivec2 size) {
    counts_ = {};
    assets_.takeDrawCount();
    assets_.releaseUnused();

    target_.resize(size);
    target_.bind();
    clear({.area = {0, 0, target_.size()}});
}

void Renderer::draw(const World& world, const View& view) {
    visible_.clear();
    if (auto* index = world.system<SpatialIndex>()) {
        index->cull(Frustum(view.viewProjection()), visible_);
    }
    if (view.hides) {
        std::erase_if(visible_, view.hides);
    }
    lights_.choose(world, view);
    sky_.prepare(world);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_BLEND);
    glPointSize(3);
    if (view.shading == Shading::Lit) {
        shadows_.draw(world, view, lights_, visible_);
    }

    target_.bind();
    glViewport(view.area.x, view.area.y, view.area.z, view.area.w);
    clear(view);

    meshes_.prepare(world, view, visible_, lights_);
    meshes_.drawOpaque();
    if (!view.background) {
        sky_.draw(view, lights_);
        ++counts_.drawCalls;
    }
    meshes_.drawBlended();

    counts_.drawCalls += assets_.takeDrawCount();
    counts_.drawn += visible_.size();
}

void Renderer::clear(const View& view) const {
    const glm::vec4 color = view.background ? view.background->rgba : glm::vec4(0);

    glEnable(GL_SCISSOR_TEST);
    glScissor(view.area.x, view.area.y, view.area.z, view.area.w);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace diorama::gl

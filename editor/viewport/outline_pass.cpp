#include "editor/viewport/outline_pass.h"

#include "viewport/shaders/outline.frag.h"

namespace diorama {

OutlinePass::OutlinePass() : program_(gl::Program::forScreen({kOutlineFrag})) {}

void OutlinePass::draw(gl::Renderer& renderer, const World& world, const View& view,
                       std::span<const Entity> entities, float width) {
    mask_.resize(renderer.size());
    mask_.bind();
    glDisable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer.silhouettes().draw(world, entities, view.viewProjection(), true);

    gl::bindTexture(0, mask_.texture());
    renderer.target().bind();
    program_.use();
    program_.set("mask", 0);
    program_.set("width", width);
    program_.blendScreen();
}

} // namespace diorama

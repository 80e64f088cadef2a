#include "editor/viewport/grid_pass.h"

#include "viewport/shaders/grid.frag.h"

namespace diorama {

GridPass::GridPass() : program_(gl::Program::forScreen({kGridFrag})) {}

void GridPass::draw(const View& view, float distance, float lineWidth) const {
    program_.use();
    // Seen from the side without perspective, the ground is a line, so the grid stands up to face the eye.
    int normal = 1;
    for (const int axis : {0, 2}) {
        if (view.isOrthographic() && std::abs(view.pose[2][axis]) > 0.999f) {
            normal = axis;
        }
    }

    program_.set("normal", normal);
    program_.set("lineWidth", lineWidth);
    program_.set("pose", view.pose);
    program_.set("projection", view.projection);
    program_.set("viewProjection", view.viewProjection());
    program_.set("spacing", std::pow(10.0f, std::floor(std::log10(distance / 6))));
    program_.set("reach", distance * 5 + std::abs(view.eye().y) * 2);

    glEnable(GL_DEPTH_TEST);
    program_.blendScreen();
}

} // namespace diorama

#pragma once

#include "editor/extension/sketch.h"
#include "engine/render/gl/program.h"

namespace diorama {

/// Draws the meshes of a sketch over a view whose depth is in the bound target.
class GuideMeshPass {
public:
    GuideMeshPass();

    void draw(const View& view, const Sketch& sketch) const;

private:
    void drawPoints(GLenum mode, std::span<const glm::vec3> points, const QColor& color, float opacity) const;

    gl::Program program_;
    gl::VertexArray layout_;
    gl::Buffer points_;
};

} // namespace diorama

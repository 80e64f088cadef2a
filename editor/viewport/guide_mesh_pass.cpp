#include "editor/viewport/guide_mesh_pass.h"

#include "engine/spatial/guides.h"
#include "viewport/shaders/guide.frag.h"
#include "viewport/shaders/guide.vert.h"

namespace diorama {

GuideMeshPass::GuideMeshPass() : program_({kGuideVert}, {kGuideFrag}) {}

void GuideMeshPass::draw(const View& view, const Sketch& sketch) const {
    for (const auto& [mesh, color] : sketch.meshes()) {
        const gl::Blending blending;
        glEnable(GL_DEPTH_TEST);
        glDisable(GL_CULL_FACE);
        program_.use();
        program_.set("viewProjection", view.viewProjection());

        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1, -4);
        drawPoints(GL_TRIANGLES, mesh->triangles, color, 0.3f);
        glDisable(GL_POLYGON_OFFSET_FILL);
        drawPoints(GL_LINES, mesh->lines, color.lighter(130), 0.9f);
    }
}

void GuideMeshPass::drawPoints(GLenum mode, std::span<const glm::vec3> points, const QColor& color,
                               float opacity) const {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, points_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(points.size_bytes()), points.data(),
                 GL_STREAM_DRAW);
    gl::pointAttribute(0, 3, sizeof(glm::vec3), 0);

    program_.set("color", glm::vec4(color.redF(), color.greenF(), color.blueF(), opacity));
    glDrawArrays(mode, 0, static_cast<GLsizei>(points.size()));
}

} // namespace diorama

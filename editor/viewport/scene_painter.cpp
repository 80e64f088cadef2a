#include "editor/viewport/scene_painter.h"

#include "editor/viewport/overlay.h"
#include "engine/spatial/placements.h"
#include "engine/ui/imgui/hud_painter.h"

#include <array>

namespace diorama {
namespace {

Sketch frameOf(const View& inset, glm::ivec2 size, float pixelRatio) {
    const glm::vec2 min = glm::vec2(inset.area.x, size.y - inset.area.y - inset.area.w) / pixelRatio - 1.0f;
    const glm::vec2 max = min + glm::vec2(inset.area.z, inset.area.w) / pixelRatio + 1.0f;

    Sketch frame;
    frame.line({min, {max.x, min.y}, max, {min.x, max.y}}, QColor(20, 22, 26), 2, true);
    return frame;
}

} // namespace

Canvas& ScenePainter::beginFrame(glm::ivec2 size) {
    clock_.start();
    renderer_.beginFrame(size);
    return renderer_;
}

void ScenePainter::paint(const Request& request) {
    if (!request.isDrawn || renderer_.size() != request.size) {
        beginFrame(request.size);
        for (const View& view : request.views) {
            // Set here, since WebGL2 has no such mode, and only the editor needs it.
            glPolygonMode(GL_FRONT_AND_BACK, view.shading == Shading::Wireframe ? GL_LINE : GL_FILL);
            renderer_.draw(request.world, view);
            glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        }
    }

    const gl::FrameCounts counts = renderer_.counts();

    if (request.gridDistance) {
        grid_.draw(request.views.back(), *request.gridDistance);
    }
    if (!request.outlined.empty()) {
        outline_.draw(renderer_, request.world, request.views.back(), request.outlined, 2 * pixelRatio());
    }
    if (request.inset) {
        renderer_.draw(request.world, *request.inset);
    }
    renderer_.target().presentTo(request.framebuffer);

    overlay_.begin(request.size);
    if (request.hud != nullptr) {
        paintHud(*request.hud);
    }
    request.sketch.paint();
    if (request.inset) {
        frameOf(*request.inset, request.size, pixelRatio()).paint();
    }
    if (request.statistics) {
        glFinish();
        paintStatistics(std::array<Statistic, 4>{{
            {QObject::tr("Entities").toStdString(), std::to_string(request.world.size())},
            {QObject::tr("Drawn").toStdString(), std::to_string(counts.drawn)},
            {QObject::tr("Draw calls").toStdString(), std::to_string(counts.drawCalls)},
            {QObject::tr("Frame").toStdString(),
             fmt::format("{:.1f} ms", static_cast<double>(clock_.nsecsElapsed()) / 1e6)},
        }});
    }
    overlay_.end();
}

} // namespace diorama

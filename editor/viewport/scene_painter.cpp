#include "editor/viewport/scene_painter.h"

#include "engine/spatial/placements.h"

#include <QElapsedTimer>

#include <array>

namespace diorama {

void ScenePainter::paint(const Request& request) {
    QElapsedTimer clock;
    clock.start();

    renderer_.beginFrame(request.size);
    for (const View& view : request.views) {
        renderer_.draw(request.world, view);
    }
    const gl::FrameCounts counts = renderer_.counts();

    if (request.gridDistance) {
        grid_.draw(request.views.back(), *request.gridDistance);
    }
    if (!request.outlined.empty()) {
        outline_.draw(renderer_, request.world, request.views.back(), request.outlined, 2 * pixelRatio());
    }
    renderer_.target().presentTo(request.framebuffer);

    overlay_.begin(request.size);
    if (request.marked) {
        overlay_.addAxes(request.views.back(), worldMatrixOf(request.world, request.marked));
    }
    if (request.statistics) {
        glFinish();
        overlay_.addStatistics(std::array<Overlay::Statistic, 4>{{
            {"Entities", std::to_string(request.world.size())},
            {"Drawn", std::to_string(counts.drawn)},
            {"Draw calls", std::to_string(counts.drawCalls)},
            {"Frame", fmt::format("{:.1f} ms", static_cast<double>(clock.nsecsElapsed()) / 1e6)},
        }});
    }
    overlay_.end();
}

} // namespace diorama

#include "editor/viewport/scene_painter.h"

#include "editor/viewport/overlay.h"
#include "engine/spatial/placements.h"
#include "engine/ui/imgui/hud_painter.h"

#include <array>

namespace diorama {

Canvas& ScenePainter::beginFrame(glm::ivec2 size) {
    clock_.start();
    renderer_.beginFrame(size);
    return renderer_;
}

void ScenePainter::paint(const Request& request) {
    if (!request.isDrawn || renderer_.size() != request.size) {
        beginFrame(request.size);
        for (const View& view : request.views) {
            renderer_.draw(request.world, view);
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
    if (request.statistics) {
        glFinish();
        paintStatistics(std::array<Statistic, 4>{{
            {"Entities", std::to_string(request.world.size())},
            {"Drawn", std::to_string(counts.drawn)},
            {"Draw calls", std::to_string(counts.drawCalls)},
            {"Frame", fmt::format("{:.1f} ms", static_cast<double>(clock_.nsecsElapsed()) / 1e6)},
        }});
    }
    overlay_.end();
}

} // namespace diorama

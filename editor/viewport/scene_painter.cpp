#include "editor/viewport/scene_painter.h"

#include "editor/viewport/overlay.h"
#include "editor/widgets/theme.h"
#include "engine/game_ui/imgui/ui_painter.h"
#include "engine/spatial/placements.h"
#include "engine/ui/imgui/hud_painter.h"
#include "viewport/shaders/dim.frag.h"

#include <array>

namespace diorama {
namespace {

Sketch frameOf(const View& inset, glm::ivec2 size, float pixelRatio) {
    const glm::vec2 min = glm::vec2(inset.area.x, size.y - inset.area.y - inset.area.w) / pixelRatio - 1.0f;
    const glm::vec2 max = min + glm::vec2(inset.area.z, inset.area.w) / pixelRatio + 1.0f;

    Sketch frame;
    frame.line(Sketch::rectangle(min, max), theme::plate(), 2, true);
    return frame;
}

} // namespace

ScenePainter::ScenePainter(float pixelRatio)
    : dimmer_(gl::Program::forScreen({kDimFrag})), overlay_(pixelRatio) {}

Canvas& ScenePainter::beginFrame(glm::ivec2 size) {
    clock_.start();
    renderer_.beginFrame(size);
    return renderer_;
}

void ScenePainter::paint(const Request& request) {
    if (!request.isDrawn || renderer_.size() != request.size) {
        beginFrame(request.size);
        for (std::size_t index = 0; index < request.views.size(); ++index) {
            drawView(request, index);
        }
    }

    const gl::FrameCounts counts = renderer_.counts();

    if (!request.outlined.empty()) {
        outline_.draw(renderer_, request.world, request.views, request.outlined, 2 * pixelRatio());
    }
    if (request.inset) {
        renderer_.draw(request.world, *request.inset);
    }
    renderer_.target().presentTo(request.framebuffer);

    overlay_.begin(request.size);
    if (request.ui != nullptr) {
        paintGameUi(*request.ui, overlay_);
    }
    if (request.hud != nullptr) {
        paintHud(*request.hud, overlay_);
    }
    paintSketches(request);
    if (request.inset) {
        frameOf(*request.inset, request.size, pixelRatio())
            .paint({0, 0}, glm::vec2(request.size) / pixelRatio());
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

void ScenePainter::drawView(const Request& request, std::size_t index) {
    View view = request.views[index];
    view.keepsPicture = request.backdrop.level && drawBackdrop(request.backdrop, view);

    renderer_.draw(request.world, view);
    if (request.ghosts != nullptr) {
        renderer_.drawMore(*request.ghosts, view);
    }
    if (request.aids.empty()) {
        return;
    }

    renderer_.keepDepth(view);
    if (request.aids[index].gridDistance) {
        grid_.draw(view, *request.aids[index].gridDistance, pixelRatio());
    }
    guideMeshes_.draw(view, request.aids[index].sketch);
}

bool ScenePainter::drawBackdrop(const Backdrop& backdrop, View view) {
    const World& level = backdrop.level->world();
    const Entity instance = level.find(backdrop.instance);
    view.pose = worldMatrixOf(level, instance) * view.pose;
    view.hides = [&](Entity entity) {
        return (isMemberId(level.id(entity)) && instanceIdOf(level.id(entity)) == backdrop.instance) ||
               backdrop.level->marks().hidden.covers(level, entity);
    };
    if (!instance || !std::isnormal(glm::determinant(view.pose))) {
        return false;
    }

    renderer_.draw(level, view);
    renderer_.bindLinearPicture(view);
    glDisable(GL_DEPTH_TEST);
    dimmer_.use();
    dimmer_.blendScreen();
    return true;
}

void ScenePainter::paintSketches(const Request& request) {
    depths_.clear();
    for (std::size_t index = 0; index < request.aids.size(); ++index) {
        const glm::ivec4& area = request.views[index].area;
        const auto depthAt = [&](glm::vec2 pixel) {
            if (depths_.empty()) {
                readDepths();
                glBindFramebuffer(GL_FRAMEBUFFER, request.framebuffer);
            }

            const glm::ivec2 place = glm::clamp(glm::ivec2(area.x, area.y + area.w) +
                                                    glm::ivec2(pixel * glm::vec2(1, -1) * pixelRatio()),
                                                glm::ivec2(0), request.size - 1);
            return depths_[static_cast<std::size_t>(place.y) * request.size.x + place.x];
        };

        request.aids[index].sketch.paint(glm::vec2(area.x, request.size.y - area.y - area.w) / pixelRatio(),
                                         glm::vec2(area.z, area.w) / pixelRatio(), depthAt);
    }
}

void ScenePainter::readDepths() {
    const glm::ivec2 size = renderer_.size();
    renderer_.target().bind();
    depths_.resize(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths_.data());
}

} // namespace diorama

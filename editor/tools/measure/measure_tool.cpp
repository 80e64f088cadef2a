#include "editor/tools/measure/measure_tool.h"

#include "editor/extension/placer.h"
#include "editor/viewport/surfaces.h"
#include "editor/widgets/theme.h"

namespace diorama {
namespace {

std::optional<glm::vec3> measuredPointAt(const ToolContext& context) {
    const World& world = context.source.world();
    const glm::vec2 pixel = context.pointer.pixel;
    if (context.pointer.snapsToVertex) {
        const auto isHidden = [&](Entity entity) {
            return context.source.marks().hidden.covers(world, entity);
        };
        return nearestVertex(world, meshesAround(world, context.projector, pixel, isHidden),
                             context.projector, pixel);
    }

    const std::optional<SurfacePoint> surface = context.surface();
    if (!surface) {
        return std::nullopt;
    }
    return context.pointer.snapsToSteps ? snappedOnSurface(*surface, context.settings.steps.distance)
                                        : surface->point;
}

/// The last measurement stays in view until the next.
class MeasureTool final : public Tool {
public:
    Grab press(const ToolContext& context) override {
        from_ = to_ = measuredPointAt(context);
        return from_ ? Grab::IfDragged : Grab::No;
    }

    void drag(const ToolContext& context) override { to_ = measuredPointAt(context).value_or(*to_); }
    void cancel(EntitySource& /*source*/) override { from_ = to_ = std::nullopt; }

    void draw(Sketch& sketch, const ToolContext& context) override {
        if (from_ == to_) {
            return;
        }

        const Projector& projector = context.projector;
        const glm::vec3 way = *to_ - *from_;
        glm::vec3 corner = *from_;
        for (const int axis : {0, 2, 1}) {
            const glm::vec3 leg = glm::mat3(way[axis])[axis];
            if (std::abs(way[axis]) >= 0.005f && glm::distance(leg, way) >= 0.005f) {
                sketch.line(projector, std::array{corner, corner + leg}, theme::axisColor(QChar('X' + axis)));
                drawLabel(sketch, projector, corner + leg / 2.0f,
                          fmt::format("{} {:.2f}", "XYZ"[axis], std::abs(way[axis])));
            }
            corner += leg;
        }

        sketch.line(projector, std::array{*from_, *to_}, theme::kWarning);
        drawLabel(sketch, projector, *from_ + way / 2.0f, fmt::format("{:.2f} m", glm::length(way)));
    }

private:
    std::optional<glm::vec3> from_;
    std::optional<glm::vec3> to_;
};

} // namespace

void addMeasureTool(EditorFeature& feature) {
    feature.tools.push_back(
        {.name = "tool-measure",
         .title = QObject::tr("Me&asure"),
         .shortcut = Qt::Key_M,
         .make = [] { return std::make_unique<MeasureTool>(); },
         .hint = QObject::tr("Drag from one point to another. Ctrl snaps to the grid, and V to a vertex.")});
}

} // namespace diorama

#include "editor/tools/paint/paint_tool.h"

#include "editor/extension/form.h"

namespace diorama {

namespace {

constexpr float kDabsInRadius = 4;

/// A longer move, as from a hilltop to the land behind it, leaves what lies between alone.
constexpr float kMostDabsInMove = 200;

} // namespace

Tool::Grab PaintTool::press(const ToolContext& context) {
    const std::optional<SurfacePoint> point = aim(context);
    if (!point) {
        return Grab::No;
    }

    gesture_ = context.source.beginGesture();
    Result<RasterStroke> begun = begin(context, *point, gesture_);
    if (!begun) {
        Q_EMIT context.source.notice(toQt(begun.error()));
        return Grab::No;
    }

    stroke_ = std::move(*begun);
    lastDab_.reset();
    drag(context);
    return Grab::Yes;
}

void PaintTool::drag(const ToolContext& context) {
    const std::optional<SurfacePoint> surface = aim(context);
    if (!surface || !stroke_) {
        lastDab_.reset();
        return;
    }

    const float apart = radiusIn(context) / kDabsInRadius;
    if (!lastDab_ || glm::distance(*lastDab_, surface->point) > apart * kMostDabsInMove) {
        lastDab_ = surface->point;
        dab(context, *lastDab_, *stroke_);
    }

    const glm::vec3 way = surface->point - *lastDab_;
    for (int left = static_cast<int>(glm::length(way) / apart); left > 0; --left) {
        *lastDab_ += glm::normalize(way) * apart;
        dab(context, *lastDab_, *stroke_);
    }
    stroke_->show(context.source);
}

void PaintTool::release(const ToolContext& context) {
    if (std::optional<RasterStroke> stroke = std::exchange(stroke_, std::nullopt)) {
        if (const QString remark = remarkOn(stroke->finish(context.source, labelOf(context), gesture_));
            !remark.isEmpty()) {
            Q_EMIT context.source.notice(remark);
        }
    }
}

void PaintTool::cancel(EntitySource& source) {
    if (const std::optional<RasterStroke> stroke = std::exchange(stroke_, std::nullopt)) {
        stroke->cancel(source);
        onCancelled(source);
    }
}

Fields brushOptions(float radius) {
    return {
        parameter("radius", radius,
                  {.help = "The radius of the brush.", .unit = "m", .min = 0.1, .max = 500, .step = 0.05}),
        parameter("strength", 0.5f,
                  {.help = "How much one pass of the brush changes.", .min = 0.01, .max = 1})};
}

} // namespace diorama

#include "editor/tools/brush/brush_tools.h"

#include "editor/commands/operations.h"
#include "editor/extension/box_handles.h"
#include "editor/extension/form.h"
#include "editor/tools/brush/brush_draft.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/wheel.h"
#include "engine/brush/components.h"
#include "engine/spatial/placements.h"
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

constexpr QColor kCutColor{0xff, 0x6b, 0x61};
constexpr float kRoomHeight = 4;

/// A footprint is dragged, or clicked corner by corner for an outline. Then an adding brush gets its height
/// from a move and a click, while a cut goes right through the wall.
class DrawBrush final : public Tool {
public:
    explicit DrawBrush(bool subtracts) : subtracts_(subtracts) {}

    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override { hover(context); }
    void release(const ToolContext& context) override;
    void hover(const ToolContext& context) override;
    void finish(const ToolContext& context) override;
    void cancel(EntitySource& source) override;
    bool isUnderway() const override { return draft_.has_value(); }
    bool turnWheel(const ToolContext& context, float notches) override;
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    static bool drawsOutline(const ToolContext& context) {
        return context.settings.options["shape"].text() == "outline";
    }

    std::optional<glm::vec3> cornerAt(const WorkPlane& plane, const ToolContext& context) const;
    Grab begin(const ToolContext& context);
    void addOutlineCorner(const ToolContext& context);
    void endFootprint(const ToolContext& context);
    void followHeight(const ToolContext& context);
    void preview(const ToolContext& context);
    SceneEntity entityOf(const ToolContext& context) const;

    const bool subtracts_;
    std::optional<BrushDraft> draft_;
    bool setsHeight_ = false;
    NotchCounter wheel_;

    /// What the height is measured from.
    glm::vec3 foot_{0};
    glm::vec2 footPixel_{0};

    std::string parent_;
    std::optional<SceneEntity> shown_;
};

std::optional<glm::vec3> DrawBrush::cornerAt(const WorkPlane& plane, const ToolContext& context) const {
    // A doorway that is dragged past the foot of its wall must not dig into the floor.
    const std::optional<glm::vec3> point = plane.pointAt(context);
    return point && subtracts_ ? plane.withinFace(*point) : point;
}

Tool::Grab DrawBrush::press(const ToolContext& context) {
    return draft_ ? Grab::Yes : begin(context);
}

Tool::Grab DrawBrush::begin(const ToolContext& context) {
    const World& world = context.source.world();
    const std::optional<SurfacePoint> surface = context.surface();
    if (!surface) {
        return Grab::No;
    }

    const WorkPlane plane(world, *surface);
    const WallBehind wall = subtracts_ && world.get<Brush>(surface->entity) != nullptr
                                ? wallBehind(world, surface->point, surface->normal)
                                : WallBehind();
    if (subtracts_ && wall.thickness == 0) {
        Q_EMIT context.source.notice(QObject::tr("Only brushes can be cut. Start on the face of one."));
        return Grab::No;
    }

    const std::optional<glm::vec3> corner = cornerAt(plane, context);
    if (!corner) {
        return Grab::No;
    }

    // The last corner follows the pointer.
    draft_ = BrushDraft{plane, {*corner}, -wall.thickness};
    if (!drawsOutline(context)) {
        draft_->corners.push_back(*corner);
    }
    parent_ = world.id(wall.parent);
    return drawsOutline(context) ? Grab::Yes : Grab::IfDragged;
}

void DrawBrush::release(const ToolContext& context) {
    if (drawsOutline(context) && !setsHeight_) {
        addOutlineCorner(context);
    } else {
        finish(context);
    }
}

void DrawBrush::addOutlineCorner(const ToolContext& context) {
    std::vector<glm::vec3>& corners = draft_->corners;
    const bool isAgain =
        corners.size() > 1 && (corners.back() == corners.front() || corners.back() == corners.end()[-2]);
    if (!isAgain) {
        corners.push_back(corners.back());
    } else if (corners.size() > 3) {
        finish(context);
    }
}

void DrawBrush::hover(const ToolContext& context) {
    if (draft_ && setsHeight_) {
        followHeight(context);
    } else if (const auto corner = draft_ ? cornerAt(draft_->plane, context) : std::nullopt) {
        draft_->corners.back() = *corner;
    }
    preview(context);
}

void DrawBrush::finish(const ToolContext& context) {
    if (!setsHeight_) {
        endFootprint(context);
        if (!draft_ || !subtracts_) {
            return;
        }
    }

    SceneEntity entity = entityOf(context);
    cancel(context.source);
    Operations(context.source).create(std::move(entity), parent_);
}

void DrawBrush::endFootprint(const ToolContext& context) {
    foot_ = draft_->corners.back();
    footPixel_ = context.pointer.pixel;
    if (drawsOutline(context)) {
        draft_->corners.pop_back();
    }
    if (!draft_->hasFootprint() || (drawsOutline(context) && draft_->corners.size() < 3)) {
        cancel(context.source);
        return;
    }

    if (!subtracts_) {
        setsHeight_ = true;
        followHeight(context);
        preview(context);
    }
}

void DrawBrush::followHeight(const ToolContext& context) {
    const glm::vec3 foot = draft_->plane.toWorld(foot_);
    const glm::vec3 up = draft_->plane.axes() * draft_->plane.outward();
    const glm::vec3 toEye = context.projector.towardsEyeFrom(foot);
    const glm::vec3 across = toEye - up * glm::dot(toEye, up);

    // Seen from straight above, up the picture is up.
    float height = (footPixel_.y - context.pointer.pixel.y) * context.projector.pixelLengthAt(foot);
    if (glm::length(across) > 0.3f) {
        const auto along = [&](glm::vec2 pixel) {
            return glm::dot(context.projector.onPlane(pixel, foot, glm::normalize(across)).value_or(foot),
                            up);
        };
        height = along(context.pointer.pixel) - along(footPixel_);
    }

    const float step = context.pointer.holdsCtrl ? 0.01f : context.settings.steps.distance;
    const float snapped = std::round(height / step) * step;
    const float usual =
        context.settings.options["fill"].text() == "solid" ? context.settings.steps.distance : kRoomHeight;
    draft_->height = snapped != 0 ? snapped : usual;
}

bool DrawBrush::turnWheel(const ToolContext& context, float notches) {
    const Value shape = context.settings.options["shape"];
    const bool turns =
        setsHeight_ && (shape.text() == "stairs" || shape.text() == "ramp" || shape.text() == "arch");
    if (turns) {
        draft_->quarterTurns += wheel_.takeWhole(notches);
        preview(context);
    }
    return turns;
}

SceneEntity DrawBrush::entityOf(const ToolContext& context) const {
    const World& world = context.source.world();
    return draft_->entity(context.settings.options, subtracts_, worldMatrixOf(world, world.find(parent_)));
}

void DrawBrush::preview(const ToolContext& context) {
    const bool isWhole =
        draft_ && draft_->hasFootprint() && (setsHeight_ || (subtracts_ && !drawsOutline(context)));
    const std::optional<SceneEntity> wanted = isWhole ? std::optional(entityOf(context)) : std::nullopt;
    if (std::exchange(shown_, wanted) == wanted) {
        return;
    }

    Edits edits;
    if (wanted) {
        PlacedEntity placed{*wanted, parent_};
        placed.entity.id = context.source.newId();
        edits.emplace_back(InsertEntity{{placed}});
    }
    context.source.preview(edits);
}

void DrawBrush::cancel(EntitySource& source) {
    draft_.reset();
    shown_.reset();
    setsHeight_ = false;
    source.preview({});
}

void DrawBrush::draw(Sketch& sketch, const ToolContext& context) {
    const QColor color = subtracts_ ? kCutColor : theme::kAccent.lighter(130);
    const auto dot = [&](const glm::vec3& point) {
        if (const std::optional<glm::vec2> pixel = context.projector.pixelOf(point)) {
            drawDot(sketch, *pixel, 3.5f, color);
        }
    };

    if (!draft_) {
        if (const auto surface = context.pointer.isInView() ? context.surface() : std::nullopt) {
            const WorkPlane plane(context.source.world(), *surface);
            dot(plane.toWorld(cornerAt(plane, context).value_or(glm::vec3(0))));
        }
        return;
    }

    const WorkPlane& plane = draft_->plane;
    if (setsHeight_ || !drawsOutline(context)) {
        drawDimensions(sketch, context.projector,
                       glm::translate(glm::mat4(1), plane.toWorld(draft_->box().centre())) *
                           glm::mat4(plane.axes()),
                       draft_->box().size(), color);
        return;
    }

    std::vector<glm::vec3> line;
    for (const glm::vec3& corner : draft_->corners) {
        dot(line.emplace_back(plane.toWorld(corner)));
    }
    sketch.line(context.projector, line, color);
    if (line.size() > 1 && line.back() != line.end()[-2]) {
        drawLabel(sketch, context.projector, (line.back() + line.end()[-2]) / 2.0f,
                  metresText(glm::distance(line.back(), line.end()[-2])));
    }
}

} // namespace

void addBrushTools(EditorFeature& feature) {
    feature.tools.push_back(
        {.name = "tool-brush",
         .title = QObject::tr("Draw &Brush"),
         .shortcut = Qt::Key_B,
         .make = [] { return std::make_unique<DrawBrush>(false); },
         .hint = QObject::tr(
             "Drag a footprint, move for the height, and click. An outline is clicked corner by corner."),
         .options = {
             parameter("shape", 0,
                       {.help = "While you set the height, the wheel turns stairs, ramps and arches.",
                        .choices = {"box", "ramp", "stairs", "cylinder", "arch", "outline"}}),
             parameter("fill", 0,
                       {.help = "A hollow brush is a room.", .choices = {"solid", "hollow", "no_roof"}}),
             parameter("wall", 0.25f,
                       {.help = "How thick the walls are.",
                        .unit = "m",
                        .min = 0.01,
                        .onlyIf = {{"fill", {"hollow", "no_roof"}}}})}});

    feature.tools.push_back({.name = "tool-cut",
                             .title = QObject::tr("C&ut"),
                             .shortcut = Qt::Key_C,
                             .make = [] { return std::make_unique<DrawBrush>(true); },
                             .hint = QObject::tr("Drag a door or a window on the face of a brush."),
                             .options = {parameter("shape", 0,
                                                   {.help = "The shape of the hole.",
                                                    .choices = {"box", "arch", "cylinder", "outline"}})}});
}

} // namespace diorama

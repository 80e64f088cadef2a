#include "editor/tools/spline/spline_tool.h"

#include "editor/commands/asset_drop.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/nested_edits.h"
#include "editor/commands/unique_names.h"
#include "editor/extension/form.h"
#include "editor/extension/placer.h"
#include "editor/widgets/theme.h"
#include "engine/physics/solids.h"
#include "engine/spatial/placements.h"
#include "engine/spline/splines.h"
#include "engine/terrain/terrains.h"

namespace diorama {

namespace {

/// In pixels.
constexpr float kPointReach = 9;
constexpr float kCurveReach = 6;

constexpr QColor kCurveColor{0x8c, 0xd9, 0xff};

Value pointAt(const std::string& key, const glm::vec3& position) {
    return Value::object({{"key", key}, {"position", roundedValue(position)}});
}

Result<SceneEntity> newSpline(const ToolContext& context) {
    const std::string_view kind = context.settings.options["new"].text();
    SceneEntity entity{.name = "Route", .policies = {"spline"}};
    if (kind == "road") {
        entity.name = "Road";
        entity.set(componentPath("spline"), Value::object({{"shape", "strip"}, {"flatten", true}}));
        entity.set(componentPath("material"), Value::object({{"color", "#a08a66"}, {"roughness", 1}}));
    } else if (kind == "fence") {
        if (!entityShowing(context.source.world(), context.settings.asset)) {
            return failure("Click the fence's model or prefab in the Assets panel first.");
        }
        entity.name = "Fence";
        entity.set(componentPath("spline"), Value::object({{"shape", "repeat"},
                                                           {"source", context.settings.asset},
                                                           {"on_ground", true},
                                                           {"solid", true}}));
    }
    return entity;
}

/// The surface under the pointer, apart from a spline itself and what it has done to the terrain.
std::optional<glm::vec3> placeFor(const ToolContext& context, Entity spline) {
    const World& world = context.source.world();
    std::optional<SurfacePoint> surface =
        context.surface([&](Entity entity) { return entity == spline || followsTheGround(world, entity); });
    if (!surface) {
        return std::nullopt;
    }

    glm::vec3 point = surface->point;
    if (context.pointer.snapsToSteps) {
        point = snappedOnSurface(*surface, context.settings.steps.distance);
    }
    if (const auto* terrain = world.get<TerrainShape>(surface->entity);
        terrain != nullptr && spline && world.get<Spline>(spline)->flatten) {
        const glm::mat4 matrix = worldMatrixOf(world, surface->entity);
        const glm::vec3 own = glm::inverse(matrix) * glm::vec4(point, 1);
        const HeightField& field = terrain->model->field();
        const Raster& sculpted = world.system<Terrains>()->canvasOf(surface->entity)->heights.result();
        point = matrix *
                glm::vec4(own.x, field.metresOf(sculpted.smoothAt(field.sampleAt(fromAbove(own)))), own.z, 1);
    }
    return point + glm::vec3(0, context.settings.options["lift"].number(), 0);
}

/// The selected spline, as the pointer meets it.
class SplineView {
public:
    explicit SplineView(const ToolContext& context) : context_(context), world_(context.source.world()) {
        const Entity current = world_.find(context.source.current());
        if (const Spline* spline = world_.get<Spline>(current);
            spline != nullptr && !context.source.marks().locked.covers(world_, current)) {
            entity = current;
            for (const SplinePoint& point : spline->points) {
                points.emplace_back(worldMatrixOf(world_, entity) * glm::vec4(point.position, 1));
            }
        }
    }

    std::optional<std::size_t> pointUnderPointer() const {
        const auto nearest =
            std::ranges::min_element(points, {}, [&](const glm::vec3& point) { return pixelsTo(point); });
        return nearest != points.end() && pixelsTo(*nearest) <= kPointReach
                   ? std::optional<std::size_t>(nearest - points.begin())
                   : std::nullopt;
    }

    /// A place on the curve, and the index that a point would get there.
    std::optional<std::pair<glm::vec3, std::size_t>> curveUnderPointer() const;

    /// None if no spline is selected.
    Entity entity;
    std::vector<glm::vec3> points;

private:
    float pixelsTo(const glm::vec3& point) const {
        return glm::distance(context_.projector.pixelOf(point).value_or(glm::vec2(1e9f)),
                             context_.pointer.pixel);
    }

    const ToolContext& context_;
    const World& world_;
};

std::optional<std::pair<glm::vec3, std::size_t>> SplineView::curveUnderPointer() const {
    const Polyline* line = entity ? world_.system<Splines>()->lineOf(entity) : nullptr;
    std::optional<std::pair<glm::vec3, std::size_t>> found;
    float least = kCurveReach;

    for (std::size_t next = 1; line != nullptr && next < line->points().size(); ++next) {
        const std::optional<glm::vec2> from = context_.projector.pixelOf(line->points()[next - 1]);
        const std::optional<glm::vec2> to = context_.projector.pixelOf(line->points()[next]);
        if (!from || !to || from == to) {
            continue;
        }

        const float along = std::clamp(glm::dot(context_.pointer.pixel - *from, *to - *from) /
                                           glm::dot(*to - *from, *to - *from),
                                       0.0f, 1.0f);
        if (const glm::vec3 place = glm::mix(line->points()[next - 1], line->points()[next], along);
            pixelsTo(place) < least) {
            least = pixelsTo(place);
            found = {place, (next - 1) / Polyline::kSteps + 1};
        }
    }
    return found;
}

class SplineTool final : public Tool {
public:
    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override { source.preview({}); }
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    Grab create(const ToolContext& context);
    void grabPoint(const ToolContext& context, const SplineView& view, std::size_t index);
    void addPoint(const ToolContext& context, const SplineView& view, std::size_t index,
                  const glm::vec3& place);

    /// What the press has begun, for its point at a place in the world.
    std::function<Edit(const glm::vec3&)> editFor_;
    Change change_;
    Entity spline_;
    glm::vec2 pressedAt_{0};

    /// The spline whose first point was clicked last. It grows at that end.
    Entity growsAtStart_;
};

NestedValue withinPoints(const EntitySource& source, Entity spline, Path steps) {
    const Path points = fieldPath("spline", "points");
    return {source, source.world().id(spline), points, *source.world().schema().fieldAt(points),
            std::move(steps)};
}

Tool::Grab SplineTool::press(const ToolContext& context) {
    const SplineView view(context);
    change_ = {};
    editFor_ = {};
    spline_ = view.entity;
    pressedAt_ = context.pointer.pixel;
    if (!view.entity) {
        return create(context);
    }

    if (const std::optional<std::size_t> index = view.pointUnderPointer()) {
        grabPoint(context, view, *index);
    } else if (const auto onCurve = view.curveUnderPointer()) {
        addPoint(context, view, onCurve->second, onCurve->first);
    } else if (const std::optional<glm::vec3> place = placeFor(context, view.entity)) {
        addPoint(context, view, growsAtStart_ == view.entity ? 0 : view.points.size(), *place);
    }

    context.source.preview(change_.edits);
    return Grab::Yes;
}

Tool::Grab SplineTool::create(const ToolContext& context) {
    Result<SceneEntity> entity = newSpline(context);
    const std::optional<glm::vec3> place = placeFor(context, {});
    if (!entity) {
        Q_EMIT context.source.notice(toQt(entity.error()));
    }
    if (!entity || !place) {
        return Grab::No;
    }

    entity->id = context.source.newId();
    entity->name = UniqueNames(context.source.world()).claim({}, entity->name);
    entity->set(fieldPath("spline", "points"), Value::list({pointAt("0", glm::vec3(0))}));
    writeTransform(*entity, {.position = *place});
    change_ = {.label = QObject::tr("Create %1").arg(toQt(entity->name)),
               .edits = {InsertEntity{{{*entity}}}},
               .selection = Ids{entity->id}};
    return Grab::Yes;
}

void SplineTool::grabPoint(const ToolContext& context, const SplineView& view, std::size_t index) {
    if (context.pointer.snapsToSurface) {
        change_ = {QObject::tr("Delete a Point"), {withinPoints(context.source, spline_, {}).remove(index)}};
        return;
    }

    growsAtStart_ = index == 0 && view.points.size() > 1 ? spline_ : Entity();
    change_.label = QObject::tr("Move a Point");
    editFor_ = [position = withinPoints(context.source, spline_, {std::to_string(index), "position"})](
                   const glm::vec3& place) { return position.set(roundedValue(place)); };
}

void SplineTool::addPoint(const ToolContext& context, const SplineView& view, std::size_t index,
                          const glm::vec3& place) {
    const Value written = withinPoints(context.source, spline_, {}).get();
    const std::string before =
        index < view.points.size() ? itemKey(written.items()[index], index) : std::string();
    const std::string& id = context.source.world().id(spline_);

    editFor_ = [=, key = context.source.newId()](const glm::vec3& own) -> Edit {
        if (written.items().empty()) {
            return SetValue{id, fieldPath("spline", "points"), Value::list({pointAt(key, own)})};
        }
        return InsertItem{id, fieldPath("spline", "points"), key, pointAt(key, own), before};
    };
    change_ = {
        QObject::tr("Add a Point"),
        {editFor_(glm::inverse(worldMatrixOf(context.source.world(), spline_)) * glm::vec4(place, 1))}};
}

void SplineTool::drag(const ToolContext& context) {
    constexpr float kClickSlack = 3;
    if (!editFor_ || glm::distance(context.pointer.pixel, pressedAt_) < kClickSlack) {
        return;
    }

    pressedAt_ = Pointer().pixel;
    if (const std::optional<glm::vec3> place = placeFor(context, spline_)) {
        change_.edits = {
            editFor_(glm::inverse(worldMatrixOf(context.source.world(), spline_)) * glm::vec4(*place, 1))};
        context.source.preview(change_.edits);
    }
}

void SplineTool::release(const ToolContext& context) {
    if (!change_.edits.empty()) {
        context.source.submit(std::exchange(change_, {}));
    }
}

void SplineTool::draw(Sketch& sketch, const ToolContext& context) {
    const SplineView view(context);
    const std::optional<std::size_t> lit = view.pointUnderPointer();
    for (std::size_t index = 0; index < view.points.size(); ++index) {
        if (const std::optional<glm::vec2> pixel = context.projector.pixelOf(view.points[index])) {
            const bool growsHere = index == (growsAtStart_ == view.entity ? 0 : view.points.size() - 1);
            const QColor usual = growsHere ? theme::kText : kCurveColor;
            drawDot(sketch, *pixel, 5, index == lit ? theme::kWarning : usual);
        }
    }

    const auto onCurve = lit ? std::nullopt : view.curveUnderPointer();
    if (const std::optional<glm::vec2> pixel =
            onCurve ? context.projector.pixelOf(onCurve->first) : std::nullopt) {
        sketch.line(Sketch::circle(*pixel, 5), theme::kWarning, 1.5f, true);
    }
}

/// Those that have no mesh to be clicked by.
std::vector<Entity> bareSplines(const World& world) {
    std::vector<Entity> bare;
    if (const auto* splines = world.system<Splines>()) {
        std::ranges::copy_if(splines->live(), std::back_inserter(bare), [&](Entity entity) {
            const auto* loaded = world.get<LoadedModel>(entity);
            return loaded == nullptr || loaded->model->parts.empty();
        });
    }
    return bare;
}

void drawSplineIcon(Sketch& sketch, glm::vec2 at) {
    const Sketch::Points curve{at + glm::vec2(-7, 5), at + glm::vec2(-3, -2), at + glm::vec2(3, 2),
                               at + glm::vec2(7, -5)};
    sketch.line(curve, kCurveColor, 2);
    sketch.fill(Sketch::circle(curve.front(), 2.5f), kCurveColor);
    sketch.fill(Sketch::circle(curve.back(), 2.5f), kCurveColor);
}

} // namespace

void addSplineTool(EditorFeature& feature) {
    feature.markers.push_back({bareSplines, drawSplineIcon});
    feature.tools.push_back(
        {.name = "tool-spline",
         .title = QObject::tr("S&pline"),
         .shortcut = Qt::Key_U,
         .make = [] { return std::make_unique<SplineTool>(); },
         .hint = QObject::tr("Click to add points to the selected spline, and drag them. Shift+click deletes "
                             "one. After Esc, a click begins a new spline."),
         .options = {
             parameter("new", 0,
                       {.help = "What a new spline is. A fence repeats the model that is chosen in Assets.",
                        .choices = {"road", "fence", "route"}}),
             parameter("lift", 0.0f, {.help = "How far above the surface a point goes.", .unit = "m"})}});
}

} // namespace diorama

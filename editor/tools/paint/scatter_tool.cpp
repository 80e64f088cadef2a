#include "editor/commands/asset_drop.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/unique_names.h"
#include "editor/extension/form.h"
#include "editor/model/selected.h"
#include "editor/tools/paint/paint_tool.h"
#include "editor/tools/paint/paint_tools.h"
#include "editor/tools/paint/sculpting.h"
#include "editor/widgets/theme.h"
#include "engine/render/prefab_models.h"
#include "engine/scatter/scatters.h"
#include "engine/spatial/placements.h"

namespace diorama {

namespace {

/// A scatter of one model that is bare until it is painted. It covers all of `ground`, and is as dense as
/// suits the model's width.
SceneEntity bareScatter(const std::string& asset, const Aabb& model, float scale, const Aabb& ground,
                        const std::string& id) {
    constexpr float kMostAtFirst = 2e6f;
    const glm::vec3 size =
        glm::clamp(glm::ceil(ground.size() + glm::vec3(0, 100, 0)), 32.0f, float{kLargestScatter});
    const float width = std::max({model.size().x * scale, model.size().z * scale, 0.2f});
    const float density = std::min(0.3f / (width * width), kMostAtFirst / (size.x * size.z));
    const auto inThousandths = [](float number) { return std::ceil(number * 1000.0) / 1000; };

    SceneEntity entity{.id = id, .policies = {"scatter"}};
    writeTransform(entity, {.position = glm::round(ground.centre())});
    entity.set(
        componentPath("scatter"),
        Value::object(
            {{"items", Value::list({Value::object({{"key", "0"}, {"source", asset}, {"scale", scale}})})},
             {"size", roundedValue(size)},
             {"density", inThousandths(density)},
             {"spacing", inThousandths(0.8f * width)},
             {"seed", static_cast<int>(std::hash<std::string>()(id) % 10'000)},
             {"coverage", 0},
             {"min_scale", 0.8},
             {"max_scale", 1.25}}));
    return entity;
}

class ScatterTool final : public PaintTool {
public:
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    Result<RasterStroke> begin(const ToolContext& context, const SurfacePoint& point,
                               Gesture gesture) override;
    std::optional<SurfacePoint> aim(const ToolContext& context) const override;
    void dab(const ToolContext& context, const glm::vec3& point, RasterStroke& stroke) override;
    QString labelOf(const ToolContext& context) const override {
        return QObject::tr("Paint %1").arg(toQt(context.source.world().label(scatter_)));
    }
    QString remarkOn(bool hasChanged) const override;

    void onCancelled(EntitySource& source) override;

    static Result<void> create(const ToolContext& context, Entity ground, Gesture gesture);

    Entity scatter_;

    /// Set if this stroke has made the scatter.
    std::optional<Gesture> making_;
    bool erases_ = false;
    bool isOutside_ = false;
};

std::optional<SurfacePoint> ScatterTool::aim(const ToolContext& context) const {
    return context.surface(
        [&](Entity entity) { return context.source.world().get<Scatter>(entity) != nullptr; });
}

Result<void> ScatterTool::create(const ToolContext& context, Entity ground, Gesture gesture) {
    EntitySource& source = context.source;
    const World& world = source.world();
    const std::optional<SceneEntity> shown = entityShowing(world, context.settings.asset);
    if (!shown) {
        return failure(
            "Select a scatter, or click a model or a prefab in the Assets panel to begin a new one.");
    }
    if (!ground) {
        return failure("Begin the stroke on something solid, such as a terrain.");
    }

    const auto* models = world.system<PrefabModels>();
    const Aabb model = models != nullptr ? models->boundsOf(context.settings.asset) : Aabb();
    SceneEntity entity = bareScatter(context.settings.asset, model.empty() ? Aabb{{}, glm::vec3(1)} : model,
                                     static_cast<float>(context.settings.options["scale"].number()),
                                     boundsWithDescendants(world, ground), source.newId());
    entity.name = UniqueNames(world).claim({}, shown->name + " scatter");
    return source.submit({.label = QObject::tr("Paint %1").arg(toQt(entity.name)),
                          .edits = {InsertEntity{{{entity}}}},
                          .gesture = gesture,
                          .selection = Ids{entity.id}});
}

Result<RasterStroke> ScatterTool::begin(const ToolContext& context, const SurfacePoint& point,
                                        Gesture gesture) {
    const World& world = context.source.world();
    making_.reset();
    if (world.get<Scatter>(world.find(context.source.current())) == nullptr) {
        making_ = gesture;
        if (const Result<void> made = create(context, point.entity, gesture); !made) {
            return tl::unexpected(made.error());
        }
    }

    scatter_ = world.find(context.source.current());
    isOutside_ = true;
    const Scatter& scatter = *world.get<Scatter>(scatter_);
    PaintedRaster paint(unpaintedCover(scatter));
    paint.update(scatter.paint);
    return RasterStroke(world.id(scatter_), "scatter", "paint", paint);
}

void ScatterTool::onCancelled(EntitySource& source) {
    if (making_ && source.world().valid(scatter_)) {
        source.submit({.label = QObject::tr("Cancel Painting"),
                       .edits = {RemoveEntity{source.world().id(scatter_)}},
                       .gesture = *making_});
    }
}

void ScatterTool::dab(const ToolContext& context, const glm::vec3& point, RasterStroke& stroke) {
    const World& world = context.source.world();
    const glm::mat4 matrix = worldMatrixOf(world, scatter_);
    const glm::vec2 place = fromAbove(glm::inverse(matrix) * glm::vec4(point, 1));
    const float radius = std::max(radiusIn(context) / glm::length(matrix[0]), 1.0f);

    const Scatter* scatter = world.get<Scatter>(scatter_);
    if (scatter != nullptr &&
        glm::all(glm::lessThan(glm::abs(place), fromAbove(scatter->size) / 2.0f + radius))) {
        isOutside_ = false;
        erases_ = isReversed(context) != (context.settings.options["brush"].text() == "erase");
        const Dab touch{paintSampleAt(place), glm::vec2(radius)};
        paintLayer(stroke.touch(touch), touch, erases_ ? std::nullopt : std::optional(0),
                   strengthIn(context));
    }
}

QString ScatterTool::remarkOn(bool hasChanged) const {
    if (isOutside_) {
        return QObject::tr(
            "That lies outside the selected scatter's box. Raise its size, or press Esc to begin another.");
    }
    return hasChanged || erases_
               ? QString()
               : QObject::tr(
                     "It has its full density there already. Hold Shift to erase, or lower its coverage.");
}

void ScatterTool::draw(Sketch& sketch, const ToolContext& context) {
    if (const std::optional<SurfacePoint> surface =
            context.pointer.isInView() ? aim(context) : std::nullopt) {
        const glm::vec3 right = glm::normalize(glm::cross(
            surface->normal, std::abs(surface->normal.z) < 0.9f ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
        const float radius = radiusIn(context);
        sketch.line(context.projector,
                    ringOf(surface->point, right * radius, glm::cross(right, surface->normal) * radius),
                    theme::kText);
    }
}

} // namespace

void addScatterTool(EditorFeature& feature) {
    Fields options = brushOptions(8);
    options.insert(options.begin(), parameter("brush", 0,
                                              {.help = "Hold Shift to swap painting and erasing.",
                                               .choices = {"paint", "erase"}}));
    options.push_back(parameter(
        "scale", 1.0f, {.help = "The scale that a new scatter gives its model.", .min = 0.01, .max = 1000}));
    feature.tools.push_back({.name = "tool-scatter",
                             .title = QObject::tr("Scatter"),
                             .shortcut = Qt::Key_K,
                             .make = [] { return std::make_unique<ScatterTool>(); },
                             .hint = QObject::tr("Drag to paint the selected scatter, or a new one of the "
                                                 "model that is chosen in Assets. Shift erases."),
                             .options = options,
                             .hidesHandles = true});
}

} // namespace diorama

#include "editor/extension/form.h"
#include "editor/extension/live_entities.h"
#include "editor/tools/paint/paint_tool.h"
#include "editor/tools/paint/paint_tools.h"
#include "editor/tools/paint/sculpting.h"
#include "editor/widgets/theme.h"
#include "engine/spatial/placements.h"
#include "engine/terrain/terrains.h"

namespace diorama {

namespace {

/// At full strength, a dab raises the ground by this part of its radius.
constexpr float kRiseInRadius = 0.12f;

/// A terrain as it was at one moment.
struct Ground {
    Entity entity;
    std::shared_ptr<const TerrainModel> model;
    glm::mat4 matrix;

    float heightAt(const glm::vec3& own) const {
        const HeightField& field = model->field();
        return field.metresOf(field.heights.smoothAt(field.sampleAt({own.x, own.z})));
    }

    glm::vec3 toOwn(const glm::vec3& point) const { return glm::inverse(matrix) * glm::vec4(point, 1); }

    /// The point of the ground above or below one in the world.
    glm::vec3 below(const glm::vec3& point) const {
        const glm::vec3 own = toOwn(point);
        return matrix * glm::vec4(own.x, heightAt(own), own.z, 1);
    }

    /// It meets holes too, so that they can be filled.
    std::optional<float> distanceAlong(const Ray& inWorld) const;
};

std::optional<float> Ground::distanceAlong(const Ray& inWorld) const {
    const Ray ray = inWorld.transformed(glm::inverse(matrix));
    const glm::vec2 cell = model->field().cellSize();
    const float stride = std::min(cell.x, cell.y) / 2;
    const Aabb box = model->bounds().grown({0, 2 * stride, 0});
    const std::optional<float> start = ray.distanceTo(box);
    if (!start) {
        return std::nullopt;
    }

    const int steps = static_cast<int>(std::min(2 * box.radius() / stride, 1e5f));
    const float step = 2 * box.radius() / static_cast<float>(steps) / glm::length(ray.direction);
    float clearance = 0;
    for (int taken = 0; taken <= steps; ++taken) {
        const float distance = *start + step * static_cast<float>(taken);
        const glm::vec3 point = ray.origin + ray.direction * distance;
        if (!box.grown(glm::vec3(stride)).meets({point, point})) {
            break;
        }
        if (const float above = std::exchange(clearance, point.y - heightAt(point));
            above > 0 && clearance <= 0) {
            return distance + step * clearance / (above - clearance);
        }
    }
    return std::nullopt;
}

Ground groundOf(const World& world, Entity entity) {
    return {entity, world.get<TerrainShape>(entity)->model, worldMatrixOf(world, entity)};
}

std::vector<Ground> groundsOf(const EntitySource& source) {
    const World& world = source.world();

    std::vector<Ground> grounds;
    for (const Entity entity : liveEntitiesOf<Terrains>(world)) {
        if (source.marks().allowEditing(world, entity)) {
            grounds.push_back(groundOf(world, entity));
        }
    }
    return grounds;
}

class TerrainTool final : public PaintTool {
public:
    Grab press(const ToolContext& context) override;
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    Result<RasterStroke> begin(const ToolContext& context, const SurfacePoint& point,
                               Gesture gesture) override;
    std::optional<SurfacePoint> aim(const ToolContext& context) const override;
    void dab(const ToolContext& context, const glm::vec3& point, RasterStroke& stroke) override;
    QString labelOf(const ToolContext& context) const override;
    QString remarkOn(bool hasChanged) const override;

    /// As the stroke found it. Aiming at rising ground would draw the brush towards the eye.
    std::optional<Ground> ground_;
    std::string brush_;
    float startHeight_ = 0;
    bool hasMetLimit_ = false;
};

Tool::Grab TerrainTool::press(const ToolContext& context) {
    if (groundsOf(context.source).empty()) {
        Q_EMIT context.source.notice(QObject::tr(
            "There is no terrain to work on. Make one with Entity > Create > Outdoors > Terrain."));
    }
    return PaintTool::press(context);
}

std::optional<SurfacePoint> TerrainTool::aim(const ToolContext& context) const {
    const Ray ray = context.projector.rayAt(context.pointer.pixel);
    std::optional<SurfacePoint> nearest;
    float least = std::numeric_limits<float>::infinity();
    const std::vector<Ground> grounds = isPainting() ? std::vector{*ground_} : groundsOf(context.source);
    for (const Ground& ground : grounds) {
        if (const float distance = ground.distanceAlong(ray).value_or(least); distance < least) {
            least = distance;
            nearest = {ground.entity, ray.origin + ray.direction * distance};
        }
    }
    return nearest;
}

Result<RasterStroke> TerrainTool::begin(const ToolContext& context, const SurfacePoint& point,
                                        Gesture /*gesture*/) {
    const World& world = context.source.world();
    ground_ = groundOf(world, point.entity);
    brush_ = context.settings.options["brush"].text();
    startHeight_ = ground_->toOwn(point.point).y / ground_->model->field().size.y * UINT16_MAX;
    hasMetLimit_ = false;

    const Terrains::Canvas& canvas = *world.system<Terrains>()->canvasOf(point.entity);
    const std::string& id = world.id(point.entity);
    if (brush_ == "hole") {
        return RasterStroke(id, "terrain", "holes", canvas.holes);
    }
    if (brush_ != "paint") {
        return RasterStroke(id, "terrain", "heights", canvas.heights);
    }

    const double layer = context.settings.options["layer"].number();
    if (layer > static_cast<double>(world.get<Terrain>(point.entity)->layers.size()) &&
        !isReversed(context)) {
        return failure("'{}' has no layer {}. Add one to its layers in the inspector.",
                       world.label(point.entity), layer);
    }
    return RasterStroke(id, "terrain", "paint", canvas.paint);
}

void TerrainTool::dab(const ToolContext& context, const glm::vec3& point, RasterStroke& stroke) {
    const HeightField& field = ground_->model->field();
    const glm::vec3 own = ground_->toOwn(point);
    const glm::vec2 scale(glm::length(ground_->matrix[0]), glm::length(ground_->matrix[2]));

    // A cell's middle lies half a sample beyond its number. The smallest brush still meets one sample.
    const Dab touch{field.sampleAt({own.x, own.z}) - (brush_ == "hole" ? 0.5f : 0.0f),
                    glm::max(radiusIn(context) / scale / field.cellSize(), 0.75f)};
    Raster& raster = stroke.touch(touch);

    const float strength = strengthIn(context);
    const float rise = strength * kRiseInRadius * radiusIn(context) / glm::length(ground_->matrix[1]) /
                       field.size.y * UINT16_MAX * (isReversed(context) ? -1.0f : 1.0f);
    if (brush_ == "raise" || brush_ == "lower") {
        const float height = brush_ == "raise" ? rise : -rise;
        raiseBy(raster, touch, height);
        hasMetLimit_ = hasMetLimit_ || raster.at(glm::round(touch.centre)) == (height > 0 ? UINT16_MAX : 0);
    } else if (brush_ == "smooth") {
        smooth(raster, touch, strength);
    } else if (brush_ == "flatten") {
        flattenTo(raster, touch, startHeight_, strength);
    } else if (brush_ == "noise") {
        roughen(raster, touch, rise / 2);
    } else if (brush_ == "paint") {
        const int layer = static_cast<int>(context.settings.options["layer"].number()) - 1;
        paintLayer(raster, touch, isReversed(context) ? std::nullopt : std::optional(layer), strength);
    } else {
        cutHoles(raster, touch, !isReversed(context));
    }
}

QString TerrainTool::labelOf(const ToolContext& context) const {
    const QString name = toQt(context.source.world().label(ground_->entity));
    if (brush_ == "hole") {
        return QObject::tr("Change the Holes of %1").arg(name);
    }
    return (brush_ == "paint" ? QObject::tr("Paint %1") : QObject::tr("Sculpt %1")).arg(name);
}

QString TerrainTool::remarkOn(bool /*hasChanged*/) const {
    return hasMetLimit_ ? QObject::tr("The ground can go only from 0 to the Y of the terrain's size. Raise "
                                      "that size, or its level, for more room.")
                        : QString();
}

void TerrainTool::draw(Sketch& sketch, const ToolContext& context) {
    const std::optional<SurfacePoint> point = context.pointer.isInView() ? aim(context) : std::nullopt;
    const auto* shape = point ? context.source.world().get<TerrainShape>(point->entity) : nullptr;
    if (shape == nullptr || !shape->model) {
        return;
    }

    const Ground ground = groundOf(context.source.world(), point->entity);
    for (const float radius : {radiusIn(context), radiusIn(context) / 20}) {
        std::vector<glm::vec3> ring = ringOf(point->point, glm::normalize(ground.matrix[0]) * radius,
                                             glm::normalize(ground.matrix[2]) * radius);
        std::ranges::transform(ring, ring.begin(), [&](const glm::vec3& each) { return ground.below(each); });
        sketch.line(context.projector, ring, theme::kText);
    }
}

} // namespace

void addTerrainTool(EditorFeature& feature) {
    Fields options = brushOptions(8);
    options.insert(options.begin(),
                   parameter("brush", 0,
                             {.help = "Flatten levels the ground to where the stroke began.",
                              .choices = {"raise", "lower", "smooth", "flatten", "noise", "paint", "hole"}}));
    options.push_back(parameter("layer", 2,
                                {.help = "The number of the terrain layer to paint.",
                                 .min = 1,
                                 .max = kMostTerrainLayers,
                                 .step = 0.05,
                                 .onlyIf = {{"brush", {"paint"}}}}));

    feature.tools.push_back(
        {.name = "tool-terrain",
         .title = QObject::tr("Te&rrain"),
         .shortcut = Qt::Key_J,
         .make = [] { return std::make_unique<TerrainTool>(); },
         .hint = QObject::tr("Drag over a terrain. Shift lowers, erases paint or fills holes."),
         .options = options,
         .hidesHandles = true});
}

} // namespace diorama

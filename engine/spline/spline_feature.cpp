#include "engine/spline/spline_feature.h"

#include "engine/physics/components.h"
#include "engine/render/components.h"
#include "engine/render/prefab_models.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/spline/splines.h"

namespace diorama {

namespace {

constexpr std::size_t kMostSplinePoints = 4096;

InitResult<SplineCurve> curveOf(const Spline& spline, const InitCall& call) {
    if (spline.points.size() > kMostSplinePoints) {
        return faultIn(
            "spline", "points",
            fmt::format("it has {} points, and the limit is {}", spline.points.size(), kMostSplinePoints));
    }

    std::vector<glm::vec3> points;
    std::ranges::transform(spline.points, std::back_inserter(points), &SplinePoint::position);
    SplineCurve curve{Polyline::through(points, spline.closed)};
    if (!std::isfinite(curve.line.length())) {
        return faultIn("spline", "points", "they are too far apart to be measured");
    }

    if (spline.shape == SplineShape::Repeat || spline.shape == SplineShape::Bend) {
        const auto source = call.world.system<PrefabModels>()->modelAt(spline.source, call.entity,
                                                                       call.world.schema().idOf<Spline>());
        if (!source) {
            return faultIn("spline", "source", source.error());
        }
        curve.source = *source;
    }
    return curve;
}

void traceSpline(const InitCall& call) {
    detail::deliver(curveOf(*static_cast<const Spline*>(call.inputs[0]), call), call);
}

void shapeSpline(const InitCall& call) {
    const auto& spline = *static_cast<const Spline*>(call.inputs[0]);
    Result<Model> made = modelAlong(spline, *static_cast<const SplineCurve*>(call.inputs[1]),
                                    call.world.system<Splines>()->groundingFor(call.entity));
    if (!made) {
        call.failures.push_back(
            faultIn("spline", "spacing", made.error(), "raise the spacing or the scale").value());
        return;
    }

    const auto model = std::make_shared<const Model>(std::move(*made));
    const bool isSolid = spline.solid && !model->parts.empty() &&
                         call.world.enabled(call.entity, call.world.schema().idOf<Spline>());
    *static_cast<LoadedModel*>(call.outputs[0]) = {model};
    *static_cast<Bounds*>(call.outputs[1]) = {model->bounds};
    *static_cast<SolidMesh*>(call.outputs[2]) = {
        .model = model, .isSolid = isSolid, .followsTheGround = spline.onGround};
}

const Polyline& splineOn(const World& world, Entity entity) {
    auto* splines = world.system<Splines>();
    const Polyline* line = splines != nullptr ? splines->lineOf(entity) : nullptr;
    return line != nullptr ? *line : throw std::invalid_argument("the entity has no working policy 'spline'");
}

float checkedMetres(double metres) {
    return std::abs(metres) < 1e12 ? static_cast<float>(metres)
                                   : throw std::invalid_argument("the distance is not a finite number");
}

double splineLength(const World& world, Entity entity) {
    return splineOn(world, entity).length();
}

glm::vec3 splinePoint(const World& world, Entity entity, double metres) {
    return splineOn(world, entity).at(checkedMetres(metres));
}

glm::vec3 splineDirection(const World& world, Entity entity, double metres) {
    return splineOn(world, entity).directionAt(checkedMetres(metres));
}

} // namespace

void describeSpline(Schema& schema) {
    const FieldCondition withModel{"shape", {"repeat", "bend"}};
    const FieldCondition withShape{"shape", {"repeat", "bend", "strip"}};
    const auto point = recordField<SplinePoint>([](FieldsBuilder<SplinePoint> members) {
        members.field("position", &SplinePoint::position,
                      {.help = "In the entity's own space.", .unit = "m"});
    });

    describeComponent<Spline>(schema, "spline", "A smooth curve through some points.")
        .field("closed", &Spline::closed, {.help = "Whether it goes on from the last point to the first."})
        .field(
            "shape", &Spline::shape,
            {.help =
                 "What is drawn along it: nothing, copies of a model, a model that is bent, or a flat strip.",
             .choices = {"none", "repeat", "bend", "strip"}})
        .field("source", &Spline::source,
               {.help = "A model or a prefab. It is laid along its longer side.",
                .asset = modelOrPrefabKind(),
                .onlyIf = withModel})
        .field("spacing", &Spline::spacing,
               {.help = "The distance from one copy to the next.",
                .unit = "m",
                .min = 0.01,
                .whenUnset = "end to end",
                .onlyIf = withModel,
                .usual = 2})
        .field("scale", &Spline::scale,
               {.help = "The scale of each copy.", .min = 0.001, .onlyIf = withModel})
        .field("turn", &Spline::turn,
               {.help = "Turns each copy about Y.", .unit = "°", .step = 0.5, .onlyIf = withModel})
        .field("upright", &Spline::upright,
               {.help = "Copies stand upright on a slope, as a fence does.", .onlyIf = withModel})
        .field("width", &Spline::width,
               {.help = "The width of a strip, and of the ground that is flattened.",
                .unit = "m",
                .min = 0.01,
                .max = 1000})
        .field("offset", &Spline::offset,
               {.help = "Moves what is drawn to the right, up and back.", .unit = "m", .onlyIf = withShape})
        .field("on_ground", &Spline::onGround,
               {.help = "What is drawn rests on the nearest solid ground within 10 m above or below.",
                .onlyIf = withShape})
        .field("solid", &Spline::solid, {.help = "What is drawn collides.", .onlyIf = withShape})
        .field("flatten", &Spline::flatten, {.help = "Terrain is raised or lowered to the curve."})
        .field("shoulder", &Spline::shoulder,
               {.help = "The width of the slope on each side of what is flattened.",
                .unit = "m",
                .min = 0,
                .max = 1000,
                .onlyIf = {{"flatten", {true}}}})
        .nested("points", &Spline::points, listField(point),
                {.help = "The points that the curve passes through."});
}

void addSplineFeature(Schema& schema) {
    schema.addStage({"followers", StageType::Place::Before, "physics"});

    describeComponent<Follower>(schema, "follower", "Moves along a spline at a constant speed.")
        .field("spline", &Follower::spline,
               {.help = "The spline to follow. Without one, it follows its parent's."})
        .field("speed", &Follower::speed, {.help = "Below 0, it goes backwards.", .unit = "m/s"})
        .field("distance", &Follower::distance, {.help = "How far along it is.", .unit = "m", .step = 0.05})
        .field("ending", &Follower::ending,
               {.help = "At the end it starts again, stops, or comes back.",
                .choices = {"loop", "stop", "return"}})
        .field("faces", &Follower::faces,
               {.help = "Whether it turns its -Z axis in the direction of travel."});

    describeDerived<SplineCurve>(schema, "spline_curve");
    describeDerived<SplineGround>(schema, "spline_ground");
    schema.addTransform({"trace_spline",
                         "Measures the curve, and loads its model.",
                         {schema.idOf<Spline>()},
                         {schema.idOf<SplineCurve>()},
                         traceSpline});
    schema.addTransform({"shape_spline",
                         "Makes what is drawn along the curve.",
                         {schema.idOf<Spline>(), schema.idOf<SplineCurve>(), schema.idOf<SplineGround>()},
                         {schema.idOf<LoadedModel>(), schema.idOf<Bounds>(), schema.idOf<SolidMesh>()},
                         shapeSpline});
    describeSystem<Splines>(schema, "splines", "Keeps the curves, and moves their followers.")
        .step(&Splines::moveFollowers, {.stage = "followers"});

    describeFunction(schema, "entity:splineLength", {"entity"},
                     "The length of its spline in the world, in metres.", splineLength);
    describeFunction(schema, "entity:splinePoint", {"entity", "metres"},
                     "The point in the world that is so far along its spline.", splinePoint);
    describeFunction(schema, "entity:splineDirection", {"entity", "metres"},
                     "The way that its spline runs there.", splineDirection);

    const Names systems{"physics", "solids", "meshes", "materials", "prefab_models", "splines"};
    schema.policies.add({.name = "spline",
                         .help = "Is a curve, such as a road, a fence or a route.",
                         .requirements = {"spatial"},
                         .conflicts = {"render", "brush"},
                         .components = {"spline", "material", "spline_ground"},
                         .transforms = {"trace_spline", "shape_spline", "load_surface"},
                         .systems = systems});
    schema.policies.add({.name = "follower",
                         .help = "Moves along a spline.",
                         .requirements = {"spatial"},
                         .components = {"follower"},
                         .systems = {"solids", "meshes", "splines"}});
}

} // namespace diorama

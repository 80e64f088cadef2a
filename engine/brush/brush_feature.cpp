#include "engine/brush/brush_feature.h"

#include "engine/brush/brush_model.h"
#include "engine/brush/brushes.h"
#include "engine/physics/components.h"
#include "engine/render/components.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

InitResult<ShapedBrush> shapeBrush(AssetCache& /*assets*/, const Brush& brush) {
    Result<BrushGeometry> geometry = geometryOf(brush);
    if (!geometry) {
        return faultIn("brush", "points", geometry.error());
    }
    return ShapedBrush{std::make_shared<const BrushGeometry>(std::move(*geometry))};
}

InitResult<Bounds> measureBrush(AssetCache& /*assets*/, const Brush& brush) {
    return Bounds{{brush.size / -2.0f, brush.size / 2.0f}};
}

/// Until it has been cut, a collider is fitted to all of it.
InitResult<SolidMesh> solidifyBrush(AssetCache& /*assets*/, const Brush& brush, const ShapedBrush& shaped,
                                    const CutBrush& cut) {
    const bool isCut = cut.geometry == shaped.geometry;
    const auto material = std::make_shared<const PbrMaterial>();
    const auto model = std::make_shared<const Model>(modelOfBrush(
        *shaped.geometry, isCut ? cut.body->surface : shaped.geometry->body.surface,
        cut.matrix, [&](const std::string& /*face*/) -> const auto& { return material; }));
    return SolidMesh{model, isCut && brush.solid && !model->parts.empty()};
}

/// Faces without a material of their own share one part, and so one draw call.
void meshBrush(const InitCall& call) {
    const auto& shown = *static_cast<const ShownBrush*>(call.inputs[0]);
    const auto& details = static_cast<const Material*>(call.inputs[1])->details;
    const auto materialOf = [&](const std::string& face) {
        const bool hasOwn = details && std::ranges::count(details->slots, face, &MaterialSlot::name) > 0;
        return call.world.system<Brushes>()->gridNamed(hasOwn ? face : "");
    };

    Model model =
        shown.geometry ? modelOfBrush(*shown.geometry, shown.surface, shown.mapping, materialOf) : Model();
    static_cast<LoadedModel*>(call.outputs[0])->model = std::make_shared<const Model>(std::move(model));
}

} // namespace

void describeBrush(Schema& schema) {
    const auto point = recordField<OutlinePoint>([](FieldsBuilder<OutlinePoint> fields) {
        fields.field("x", &OutlinePoint::x, {.unit = "m"}).field("z", &OutlinePoint::z, {.unit = "m"});
    });

    describeComponent<Brush>(schema, "brush", "A solid for blocking out a level, or a hole in other brushes.")
        .field("shape", &Brush::shape,
               {.help = "Ramps and stairs rise towards -Z, and an arch is walked through along Z.",
                .choices = {"box", "ramp", "stairs", "cylinder", "arch", "outline"}})
        .field("size", &Brush::size,
               {.help = "The full extents, about its origin.",
                .unit = "m",
                .min = 0.01,
                .max = 100'000,
                .step = 0.02})
        .field("wall", &Brush::wall,
               {.help = "Above 0 it is hollow, with walls that thick inside its size.",
                .unit = "m",
                .min = 0,
                .step = 0.005})
        .field("roof", &Brush::roof,
               {.help = "Whether a hollow one is closed at the top.",
                .onlyIf = {{"shape", {"box", "cylinder", "outline"}}}})
        .field("subtract", &Brush::subtract,
               {.help = "It cuts its parent, and the siblings before it with their descendants."})
        .field("solid", &Brush::solid,
               {.help = "Whether physics, rays and the pointer hit it.", .onlyIf = {{"subtract", {false}}}})
        .field("steps", &Brush::steps,
               {.help = "How many stairs there are.",
                .min = 1,
                .max = 128,
                .step = 0.1,
                .whenUnset = "four a metre",
                .onlyIf = {{"shape", {"stairs"}}}})
        .field("sides", &Brush::sides,
               {.help = "How many facets a full circle has.",
                .min = 3,
                .max = 128,
                .step = 0.1,
                .onlyIf = {{"shape", {"cylinder", "arch"}}}})
        .field("thickness", &Brush::thickness,
               {.help = "The width of an arch's legs. An arch that subtracts is filled.",
                .unit = "m",
                .min = 0.01,
                .onlyIf = {{"shape", {"arch"}}}})
        .nested("points", &Brush::points, listField(point),
                {.help = "The corners of an outline, seen from above. They are stretched to fill its size.",
                 .onlyIf = {{"shape", {"outline"}}}});
}

void addBrushFeature(Schema& schema) {
    describeDerived<ShapedBrush>(schema, "brush_shape");
    describeDerived<CutBrush>(schema, "brush_cut");
    describeDerived<ShownBrush>(schema, "brush_surface");

    describeTransform(schema, "shape_brush", "Builds the brush's shape from convex pieces.", shapeBrush);
    describeTransform(schema, "measure_brush", "Finds the box around the brush.", measureBrush);
    describeTransform(schema, "solidify_brush", "Makes what is left after cutting solid.", solidifyBrush);
    schema.addTransform({"mesh_brush",
                         "Makes the brush's triangles, and maps its textures.",
                         {schema.idOf<ShownBrush>(), schema.idOf<Material>()},
                         {schema.idOf<LoadedModel>()},
                         meshBrush});

    describeSystem<Brushes>(schema, "brushes", "Cuts the live brushes by one another.")
        .step(&Brushes::update, {.stage = "transforms"});

    Names systems = schema.policies.find("collider")->systems;
    systems.insert(systems.end(), {"meshes", "materials", "brushes"});
    schema.policies.add(
        {.name = "brush",
         .help = "Is a solid for blocking out a level, or cuts a hole in other brushes.",
         .requirements = {"spatial"},
         .conflicts = {"render"},
         .components = {"brush", "material", "brush_cut", "brush_surface"},
         .transforms = {"shape_brush", "mesh_brush", "measure_brush", "solidify_brush", "load_surface"},
         .systems = systems});
}

} // namespace diorama

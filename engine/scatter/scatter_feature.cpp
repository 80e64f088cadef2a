#include "engine/scatter/scatter_feature.h"

#include "engine/physics/components.h"
#include "engine/render/components.h"
#include "engine/render/prefab_models.h"
#include "engine/scatter/scatters.h"

namespace diorama {

namespace {

constexpr double kMostInstances = 4e6;
constexpr double kHighestDensity = 2500;

InitResult<ScatterSources> sourcesOf(const Scatter& scatter, const InitCall& call) {
    const double count = static_cast<double>(scatter.density) * scatter.size.x * scatter.size.z;
    if (count > kMostInstances) {
        return faultIn(
            "scatter", "density",
            fmt::format("it would give {:.0f} instances, and the limit is {:.0f}", count, kMostInstances),
            "lower the density or the size");
    }
    if (scatter.density > kHighestDensity) {
        return faultIn("scatter", "density", fmt::format("the limit is {} a square metre", kHighestDensity));
    }

    ScatterSources sources;
    for (const ScatterItem& item : scatter.items) {
        const auto model = call.world.system<PrefabModels>()->modelAt(item.source, call.entity,
                                                                      call.world.schema().idOf<Scatter>());
        if (!model) {
            return faultIn("scatter", "items", model.error());
        }
        sources.models.push_back(*model);
    }
    return sources;
}

void loadScatter(const InitCall& call) {
    detail::deliver(sourcesOf(*static_cast<const Scatter*>(call.inputs[0]), call), call);
}

void showScatter(const InitCall& call) {
    const auto& shape = *static_cast<const ScatterShape*>(call.inputs[0]);
    const Aabb bounds = shape.drawn ? shape.drawn->bounds() : Aabb();
    *static_cast<LoadedModel*>(call.outputs[0]) = {
        .model = std::make_shared<const Model>(Model{.bounds = bounds}), .large = shape.drawn};
    *static_cast<Bounds*>(call.outputs[1]) = {bounds};
    *static_cast<SolidMesh*>(call.outputs[2]) = {
        .isSolid = shape.solid && !bounds.empty(), .large = shape.solid, .followsTheGround = true};
}

void describePlaces(FieldsBuilder<Scatter> fields) {
    const auto item = recordField<ScatterItem>([](FieldsBuilder<ScatterItem> members) {
        members
            .field("source", &ScatterItem::source,
                   {.help = "A model, or a prefab whose meshes are used.", .asset = modelOrPrefabKind()})
            .field("weight", &ScatterItem::weight,
                   {.help = "How often it is chosen, relative to the other items.", .min = 0, .step = 0.02})
            .field("scale", &ScatterItem::scale,
                   {.help = "A scale for this item alone.", .min = 0.001, .max = 1000});
    });
    const auto clearing = recordField<ScatterClearing>([](FieldsBuilder<ScatterClearing> members) {
        members
            .field("obstacle", &ScatterClearing::obstacle,
                   {.help = "A spline or a collider, or a group of them. A trigger counts too."})
            .field("margin", &ScatterClearing::margin,
                   {.help = "How far from its edge they stay.", .unit = "m", .min = 0, .max = 1000});
    });
    const auto height = [](const char* help) {
        return FieldTraits{.help = help, .unit = "m", .step = 0.05, .whenUnset = "any"};
    };

    fields.nested("items", &Scatter::items, listField(item), {.help = "What is scattered."})
        .field("size", &Scatter::size,
               {.help = "The box about its origin in which they are dropped onto what is solid.",
                .unit = "m",
                .min = 0.01,
                .max = kLargestScatter,
                .step = 0.25})
        .field("density", &Scatter::density,
               {.help = "How many there are on a square metre, if the spacing has room.",
                .min = 0,
                .step = 0.002})
        .field("spacing", &Scatter::spacing,
               {.help = "The least distance between two copies.", .unit = "m", .min = 0, .max = 1000})
        .field("seed", &Scatter::seed, {.help = "Change it to get a different arrangement."})
        .field("slope", &Scatter::slope,
               {.help = "Steeper ground stays bare.", .unit = "°", .min = 0, .max = 90, .step = 0.25})
        .field("min_height", &Scatter::minHeight, height("Ground that is lower in the world stays bare."))
        .field("max_height", &Scatter::maxHeight, height("Ground that is higher in the world stays bare."))
        .nested("avoid", &Scatter::avoid, listField(clearing),
                {.help = "What they keep clear of, as seen from above."})
        .field("coverage", &Scatter::coverage,
               {.help = "The fraction of the density that applies where nothing is painted.",
                .min = 0,
                .max = 1})
        .nested("paint", &Scatter::paint, strokesField(),
                {.help = "What the Scatter tool has painted and erased, tile by tile.",
                 .isAdvanced = true,
                 .isPacked = true});
}

void describeInstances(FieldsBuilder<Scatter> fields) {
    fields
        .field("min_scale", &Scatter::minScale,
               {.help = "The scale of the smallest copies.", .min = 0.001, .max = 1000})
        .field("max_scale", &Scatter::maxScale,
               {.help = "The scale of the largest copies.", .min = 0.001, .max = 1000})
        .field("turn", &Scatter::turn,
               {.help = "The range of their random turns about Y.",
                .unit = "°",
                .min = 0,
                .max = 360,
                .step = 1})
        .field("lean", &Scatter::lean,
               {.help = "At 0 they stand upright, and at 1 they lie flat on the ground.", .min = 0, .max = 1})
        .field("sink", &Scatter::sink, {.help = "How deep they stand in the ground.", .unit = "m"})
        .field("collider", &Scatter::collider,
               {.help =
                    "The collider of each copy: none, a post as wide as its foot, its box, or its triangles.",
                .choices = {"none", "trunk", "box", "mesh"}})
        .field("distance", &Scatter::distance,
               {.help = "Copies that are further from the camera are not drawn.",
                .unit = "m",
                .min = 0,
                .step = 0.5,
                .whenUnset = "by their size",
                .usual = 100});
}

} // namespace

void addScatterFeature(Schema& schema) {
    const FieldsBuilder<Scatter> fields =
        describeComponent<Scatter>(schema, "scatter", "Drops many copies of some models onto what is solid.");
    describePlaces(fields);
    describeInstances(fields);

    describeDerived<ScatterSources>(schema, "scatter_sources");
    describeDerived<ScatterShape>(schema, "scatter_shape");
    schema.addTransform({"load_scatter",
                         "Loads the items.",
                         {schema.idOf<Scatter>()},
                         {schema.idOf<ScatterSources>()},
                         loadScatter});
    schema.addTransform({"show_scatter",
                         "Has the instances drawn, and makes them solid.",
                         {schema.idOf<ScatterShape>()},
                         {schema.idOf<LoadedModel>(), schema.idOf<Bounds>(), schema.idOf<SolidMesh>()},
                         showScatter});
    describeSystem<Scatters>(schema, "scatters", "Derives the instances of the live scatters, cell by cell.");

    schema.policies.add(
        {.name = "scatter",
         .help = "Covers the ground with trees, rocks or grass.",
         .requirements = {"spatial"},
         .conflicts = {"render", "brush", "spline", "terrain", "collider"},
         .components = {"scatter", "scatter_shape"},
         .transforms = {"load_scatter", "show_scatter"},
         .systems = {"physics", "solids", "meshes", "materials", "prefab_models", "splines", "scatters"}});
}

} // namespace diorama

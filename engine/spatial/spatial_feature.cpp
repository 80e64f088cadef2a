#include "engine/spatial/spatial_feature.h"

#include "engine/schema/describe.h"
#include "engine/spatial/loaded_model.h"
#include "engine/spatial/spatial_functions.h"
#include "engine/spatial/spatial_index.h"
#include "engine/spatial/transform.h"

namespace diorama {

void addSpatialFeature(Schema& schema) {
    describeComponent<Transform>(schema, "transform", "Where the entity is, within its parent.",
                                 Switchable::No)
        .field("position", &Transform::position,
               {.help = "Where the entity is, relative to its parent. Y is up.", .unit = "m", .step = 0.02})
        .field("rotation", &Transform::rotation,
               {.help = "Euler angles, applied round Z, then X, then Y.", .unit = "°", .step = 0.5})
        .field("scale", &Transform::scale, {.help = "A negative scale mirrors."});

    describeDerived<LoadedModel>(schema, "model");

    describeSystem<Placements>(schema, "placements", "Works out the world matrices of what moved.")
        .step(&Placements::flush, {.stage = "transforms", .provides = {"world_matrices"}});
    describeSystem<SpatialIndex>(schema, "spatial_index", "Finds entities by their bounds.");

    addSpatialFunctions(schema);

    schema.policies.add({.name = "spatial",
                         .help = "Has a position, a rotation and a scale.",
                         .components = {"transform"},
                         .systems = {"placements", "spatial_index"}});
}

} // namespace diorama

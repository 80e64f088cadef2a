#include "engine/navigation/navigation_feature.h"

#include "engine/navigation/navigation.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"

namespace diorama {

namespace {

std::optional<std::vector<glm::vec3>> findPathIn(const World& world, glm::vec3 from, glm::vec3 to,
                                                 std::optional<double> radius) {
    auto* navigation = world.system<Navigation>();
    return navigation != nullptr
               ? navigation->findPath(from, to, static_cast<float>(std::clamp(radius.value_or(0), 0.0, 1e6)))
               : std::nullopt;
}

std::optional<glm::vec3> nearestWalkableIn(const World& world, glm::vec3 point) {
    auto* navigation = world.system<Navigation>();
    return navigation != nullptr ? navigation->nearestPoint(point) : std::nullopt;
}

} // namespace

void addNavigationFeature(Schema& schema) {
    describeComponent<NavigationArea>(schema, "navigation",
                                      "A box in which paths are found over what is solid.")
        .field("size", &NavigationArea::size,
               {.help = "The size of the box, about its origin. The box stays aligned with the world's axes.",
                .unit = "m",
                .min = 0.01,
                .step = 0.25})
        .field("radius", &NavigationArea::radius,
               {.help = "How far paths stay from walls and edges.", .unit = "m", .min = 0.02, .max = 100})
        .field("height", &NavigationArea::height,
               {.help = "The headroom that a path needs.", .unit = "m", .min = 0.02, .max = 200})
        .field("step", &NavigationArea::step,
               {.help = "The highest step that a path climbs.", .unit = "m", .min = 0, .max = 100})
        .field("slope", &NavigationArea::slope,
               {.help = "The steepest ground that a path climbs.",
                .unit = "°",
                .min = 0,
                .max = 85,
                .step = 0.25});

    describeSystem<Navigation>(schema, "navigation", "Keeps the navigation meshes up to date, tile by tile.")
        .step(&Navigation::keepUp, {.stage = "transforms"});

    describeFunction(schema, "world:findPath", {"from", "to", "radius"},
                     "The points of a way from one place to another, with both ends, or nil if there is "
                     "none. `radius` chooses among areas that overlap.",
                     findPathIn);
    describeFunction(schema, "world:nearestWalkable", {"point"},
                     "The nearest point on a navigation mesh, or nil if there is no mesh.",
                     nearestWalkableIn);

    schema.policies.add({.name = "navigation",
                         .help = "Lets agents and scripts find paths within a box.",
                         .requirements = {"spatial"},
                         .components = {"navigation"},
                         .systems = {"solids", "navigation"}});
}

} // namespace diorama

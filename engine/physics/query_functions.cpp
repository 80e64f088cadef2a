#include "engine/physics/query_functions.h"

#include "engine/physics/physics.h"
#include "engine/schema/describe_function.h"
#include "engine/spatial/transform.h"

namespace diorama {
namespace {

constexpr double kUsualReach = 1000;
constexpr double kLongestReach = 10'000;

using Layers = std::optional<std::string>;
using CastResult = std::optional<std::tuple<Entity, glm::vec3, glm::vec3, double>>;

float checkedRadius(double radius) {
    if (radius < 0) {
        throw std::invalid_argument("a radius cannot be negative");
    }
    return static_cast<float>(std::min(radius, kLongestReach));
}

CastResult sphereCast(const World& world, glm::vec3 origin, double radius, glm::vec3 direction,
                      std::optional<double> reach, const Layers& layers) {
    if (!(glm::length(direction) > 0) || reach.value_or(0) < 0) {
        throw std::invalid_argument("a ray needs a direction, and a reach that is not negative");
    }

    const auto length = static_cast<float>(std::min(reach.value_or(kUsualReach), kLongestReach));
    const float width = checkedRadius(radius);
    auto* physics = world.system<Physics>();
    const auto hit = physics != nullptr && length > 0 ? physics->raycast({origin, glm::normalize(direction)},
                                                                         length, layers.value_or(""), width)
                                                      : std::nullopt;
    return hit ? std::optional(std::tuple(hit->entity, hit->point, hit->normal, double{hit->distance}))
               : std::nullopt;
}

CastResult castRay(const World& world, glm::vec3 origin, glm::vec3 direction, std::optional<double> reach,
                   const Layers& layers) {
    return sphereCast(world, origin, 0, direction, reach, layers);
}

std::vector<Entity> overlapShape(const World& world, const Shape& shape, const Transform& place,
                                 const Layers& layers) {
    auto* physics = world.system<Physics>();
    return physics != nullptr ? physics->overlap(shape, place.matrix(), layers.value_or(""))
                              : std::vector<Entity>();
}

std::vector<Entity> overlapSphere(const World& world, glm::vec3 center, double radius, const Layers& layers) {
    return overlapShape(world, {ShapeType::Sphere, glm::vec3(2 * checkedRadius(radius))}, {center}, layers);
}

std::vector<Entity> overlapBox(const World& world, glm::vec3 center, glm::vec3 size, const Layers& layers,
                               std::optional<glm::vec3> rotation) {
    if (glm::any(glm::lessThan(size, glm::vec3(0)))) {
        throw std::invalid_argument("a size cannot be negative");
    }
    const glm::vec3 bounded = glm::min(size, 2 * static_cast<float>(kLongestReach));
    return overlapShape(world, {ShapeType::Box, bounded}, {center, rotation.value_or(glm::vec3(0))}, layers);
}

} // namespace

void addQueryFunctions(Schema& schema) {
    describeFunction(schema, "world:raycast", {"origin", "direction", "reach", "layers"},
                     "The nearest solid collider, then the point, the normal and the distance; or nil.",
                     castRay);
    describeFunction(schema, "world:sphereCast", {"origin", "radius", "direction", "reach", "layers"},
                     "As raycast, for a sphere. The distance is how far its centre gets.", sphereCast);
    describeFunction(schema, "world:overlapSphere", {"center", "radius", "layers"},
                     "The colliders in a sphere, nearest first. Triggers count only in the layers given.",
                     overlapSphere);
    describeFunction(schema, "world:overlapBox", {"center", "size", "layers", "rotation"},
                     "As overlapSphere, for a box with those full extents and Euler angles.", overlapBox);
}

} // namespace diorama

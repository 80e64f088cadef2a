#include "engine/spatial/spatial_functions.h"

#include "engine/schema/describe_function.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"

namespace diorama {
namespace {

void addToTransform(World& world, Entity entity, glm::vec3 Transform::*member, const glm::vec3& amount) {
    if (!world.modify<Transform>(entity, [&](Transform& transform) { transform.*member += amount; }) &&
        world.valid(entity)) {
        throw std::invalid_argument(
            fmt::format("'{}' has no transform; add the policy 'spatial'", world.label(entity)));
    }
}

void rotateBy(World& world, Entity entity, glm::vec3 degrees) {
    addToTransform(world, entity, &Transform::rotation, degrees);
}

void translateBy(World& world, Entity entity, glm::vec3 offset) {
    addToTransform(world, entity, &Transform::position, offset);
}

void turnTowards(World& world, Entity entity, glm::vec3 point) {
    const glm::vec3 inParent = glm::inverse(frameOf(world, entity)) * glm::vec4(point, 1);

    world.modify<Transform>(entity, [&](Transform& transform) {
        const glm::vec3 way = inParent - transform.position;
        if (glm::length(way) > 0 && std::isfinite(glm::length(way))) {
            transform.rotation = glm::degrees(
                glm::vec3(std::atan2(way.y, std::hypot(way.x, way.z)), std::atan2(-way.x, -way.z), 0));
        }
    });
}

glm::vec3 worldPositionOf(const World& world, Entity entity) {
    return worldMatrixOf(world, entity)[3];
}

template <int Axis, int Sign>
glm::vec3 directionOf(const World& world, Entity entity) {
    const glm::vec3 axis = worldMatrixOf(world, entity)[Axis] * float{Sign};
    return glm::length(axis) > 0 ? glm::normalize(axis) : axis;
}

} // namespace

void addSpatialFunctions(Schema& schema) {
    describeFunction(schema, "entity:rotate", {"entity", "degrees"}, "Adds to its Euler angles.", rotateBy);
    describeFunction(schema, "entity:translate", {"entity", "offset"},
                     "Adds to its position within its parent.", translateBy);
    describeFunction(schema, "entity:lookAt", {"entity", "point"},
                     "Turns its -Z towards a point in the world.", turnTowards);
    describeFunction(schema, "entity:worldPosition", {"entity"}, "Where it is in the world.",
                     worldPositionOf);
    describeFunction(schema, "entity:forward", {"entity"}, "Its -Z in the world, of length 1.",
                     directionOf<2, -1>);
    describeFunction(schema, "entity:right", {"entity"}, "Its X in the world, of length 1.",
                     directionOf<0, 1>);
    describeFunction(schema, "entity:up", {"entity"}, "Its Y in the world, of length 1.", directionOf<1, 1>);
}

} // namespace diorama

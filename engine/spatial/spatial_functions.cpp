#include "engine/spatial/spatial_functions.h"

#include "engine/schema/describe_function.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"

namespace diorama {
namespace {

template <class Change>
void changeTransform(World& world, Entity entity, Change change) {
    if (!world.modify<Transform>(entity, change) && world.valid(entity)) {
        throw std::invalid_argument(
            fmt::format("'{}' has no transform; add the policy 'spatial'", world.label(entity)));
    }
}

void addToTransform(World& world, Entity entity, glm::vec3 Transform::*member, const glm::vec3& amount) {
    changeTransform(world, entity, [&](Transform& transform) { transform.*member += amount; });
}

void rotateBy(World& world, Entity entity, glm::vec3 degrees) {
    addToTransform(world, entity, &Transform::rotation, degrees);
}

void translateBy(World& world, Entity entity, glm::vec3 offset) {
    addToTransform(world, entity, &Transform::position, offset);
}

/// The Euler angles, without roll, that point -Z in a direction.
glm::vec3 anglesTowards(const glm::vec3& direction) {
    return glm::degrees(glm::vec3(std::atan2(direction.y, std::hypot(direction.x, direction.z)),
                                  std::atan2(-direction.x, -direction.z), 0));
}

void lookAt(World& world, Entity entity, glm::vec3 point) {
    const glm::vec3 inParent = glm::inverse(frameOf(world, entity)) * glm::vec4(point, 1);

    world.modify<Transform>(entity, [&](Transform& transform) {
        const glm::vec3 way = inParent - transform.position;
        if (glm::length(way) > 0 && std::isfinite(glm::length(way))) {
            transform.rotation = anglesTowards(way);
        }
    });
}

glm::vec3 worldPositionOf(const World& world, Entity entity) {
    return worldMatrixOf(world, entity)[3];
}

void setWorldPosition(World& world, Entity entity, glm::vec3 point) {
    if (const glm::vec3 within = glm::inverse(frameOf(world, entity)) * glm::vec4(point, 1);
        std::isfinite(glm::length(within))) {
        changeTransform(world, entity, [&](Transform& transform) { transform.position = within; });
    }
}

glm::vec3 worldRotationOf(const World& world, Entity entity) {
    const auto* own = world.get<Transform>(entity);
    return Transform::anglesNear(poseOf(worldMatrixOf(world, entity)),
                                 own != nullptr ? own->rotation : glm::vec3(0));
}

void setWorldTurn(World& world, Entity entity, const glm::mat3& turn) {
    const glm::mat3 within = glm::transpose(glm::mat3(poseOf(frameOf(world, entity)))) * turn;
    changeTransform(world, entity, [&](Transform& transform) {
        transform.rotation = Transform::anglesNear(within, transform.rotation);
    });
}

void setWorldRotation(World& world, Entity entity, glm::vec3 degrees) {
    setWorldTurn(world, entity, Transform{.rotation = degrees}.matrix());
}

void turnTowards(World& world, Entity entity, glm::vec3 direction, std::optional<double> degrees) {
    if (!std::isnormal(glm::length(direction))) {
        return;
    }

    const glm::vec3 now = worldRotationOf(world, entity);
    const glm::vec3 way = glm::mod(anglesTowards(direction) - now + 180.0f, 360.0f) - 180.0f;
    const auto most = static_cast<float>(std::clamp(degrees.value_or(360), 0.0, 360.0));
    setWorldRotation(world, entity, now + (glm::length(way) > most ? glm::normalize(way) * most : way));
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
                     "Turns its -Z towards a point in the world.", lookAt);
    describeFunction(
        schema, "entity:turnTowards", {"entity", "direction", "degrees"},
        "Turns its -Z towards a direction in the world, by at most so many degrees. It does not roll.",
        turnTowards);
    describeFunction(schema, "entity:setWorldPosition", {"entity", "point"},
                     "Moves it there, whatever its parent.", setWorldPosition);
    describeFunction(schema, "entity:worldRotation", {"entity"}, "Its Euler angles in the world.",
                     worldRotationOf);
    describeFunction(schema, "entity:setWorldRotation", {"entity", "degrees"},
                     "Gives it those Euler angles in the world, whatever its parent.", setWorldRotation);
    describeFunction(schema, "entity:worldPosition", {"entity"}, "Where it is in the world.",
                     worldPositionOf);
    describeFunction(schema, "entity:forward", {"entity"}, "Its -Z in the world, of length 1.",
                     directionOf<2, -1>);
    describeFunction(schema, "entity:right", {"entity"}, "Its X in the world, of length 1.",
                     directionOf<0, 1>);
    describeFunction(schema, "entity:up", {"entity"}, "Its Y in the world, of length 1.", directionOf<1, 1>);
}

} // namespace diorama

#include "engine/crowd/crowd_feature.h"

#include "engine/crowd/crowd.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"

namespace diorama {

namespace {

/// Null for an entity that is destroyed.
Crowd* crowdOf(const World& world, Entity entity) {
    if (world.valid(entity) && world.get<Agent>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' is no agent; add the policy 'crowd'", world.label(entity)));
    }
    return world.valid(entity) ? world.system<Crowd>() : nullptr;
}

void goTo(World& world, Entity entity, std::optional<glm::vec3> point) {
    if (Crowd* crowd = crowdOf(world, entity)) {
        crowd->setDestination(entity, point);
    }
}

bool hasArrived(const World& world, Entity entity) {
    Crowd* crowd = crowdOf(world, entity);
    return crowd != nullptr && crowd->hasArrived(entity);
}

} // namespace

void addCrowdFeature(Schema& schema) {
    schema.addStage({"crowd", StageType::Place::Before, "animation"});

    describeComponent<Agent>(schema, "agent", "Keeps its distance from other agents, on the ground plane.")
        .field("radius", &Agent::radius,
               {.help = "The agent's radius in the world, whatever its scale.", .unit = "m", .min = 0.001})
        .field("height", &Agent::height,
               {.help = "Agents that are further above or below it are ignored.", .unit = "m", .min = 0.001})
        .field("target", &Agent::target,
               {.help = "The entity that it walks to, round obstacles if there is a navigation mesh. Without "
                        "one, scripts move it."})
        .field("speed", &Agent::speed, {.help = "How fast it walks to its target.", .unit = "m/s", .min = 0})
        .field("faces", &Agent::faces,
               {.help = "Whether it turns its -Z axis in the direction that it walks."});

    describeSystem<Crowd>(schema, "crowd", "Moves agents, and keeps them apart.")
        .step(&Crowd::step, {.stage = "crowd"});

    describeFunction(schema, "entity:goTo", {"entity", "point"},
                     "Has an agent walk to a point in the world in place of its target, until the next call. "
                     "Without a point, it returns to its target or stands.",
                     goTo);
    describeFunction(
        schema, "entity:hasArrived", {"entity"},
        "Whether an agent is within its radius of where it is going, or of as near as it can get.",
        hasArrived);

    schema.policies.add({.name = "crowd",
                         .help = "Walks among others without piling up.",
                         .requirements = {"spatial"},
                         .components = {"agent"},
                         .systems = {"solids", "navigation", "crowd"}});
}

} // namespace diorama

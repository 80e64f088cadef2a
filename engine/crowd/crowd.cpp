#include "engine/crowd/crowd.h"

#include "engine/schema/describe.h"
#include "engine/spatial/guides.h"
#include "engine/spatial/transform.h"

namespace diorama {

Crowd::Crowd(World& world)
    : world_(world), placements_(*world.system<Placements>()),
      relay_(world, world.schema().idOf<Agent>(),
             {.live = [this](Entity entity) { walkers_.put(entity, {world_.get<Agent>(entity)}); },
              .notLive = [this](Entity entity) { walkers_.remove(entity); }}) {}

void Crowd::step() {
    discs_.clear();
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const auto& [agent, settled] = walkers_.records()[i];
        const glm::vec3 position = placements_.worldMatrix(walkers_.owners()[i])[3];

        // Whatever has moved it since the last frame is taken as a wish.
        const glm::vec2 now =
            std::isfinite(glm::length(position)) ? glm::vec2(position.x, position.z) : glm::vec2(0);
        const glm::vec2 from = settled.value_or(now);
        discs_.push_back({from, now - from + stepTowardsTarget(*agent, now), agent->radius, position.y,
                          position.y + agent->height});
    }

    separation_.run(discs_);

    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const Entity entity = walkers_.owners()[i];
        const glm::vec3 position = placements_.worldMatrix(entity)[3];
        const glm::vec3 change(discs_[i].place.x - position.x, 0, discs_[i].place.y - position.z);
        walkers_.records()[i].settled = discs_[i].place;

        if (glm::length(change) > 1e-5f * discs_[i].radius) {
            if (const glm::vec3 within = glm::inverse(glm::mat3(placements_.frame(entity))) * change;
                std::isfinite(glm::length(within))) {
                world_.modify<Transform>(entity, [&](Transform& transform) { transform.position += within; });
            }
        }
    }
}

void Crowd::addGuides(Entity entity, std::vector<Guide>& out) {
    if (const Walker* walker = walkers_.find(entity)) {
        const float radius = walker->agent->radius;
        addArcGuides(placements_.worldMatrix(entity)[3], {radius, 0, 0}, {0, 0, radius}, 1,
                     {{0.45f, 0.85f, 0.95f, 1}}, out);
    }
}

glm::vec2 Crowd::stepTowardsTarget(const Agent& agent, glm::vec2 from) {
    const Entity target = agent.target.id.empty() ? Entity() : world_.find(agent.target.id);
    if (!target) {
        return glm::vec2(0);
    }

    const glm::vec3 goal = placements_.worldMatrix(target)[3];
    const glm::vec2 way = glm::vec2(goal.x, goal.z) - from;

    // No further than its radius, so that a long frame does not make it jump into the others.
    const float most = std::min(agent.speed * static_cast<float>(world_.frameSeconds()), agent.radius);
    const float distance = glm::length(way);
    if (!std::isfinite(distance)) {
        return glm::vec2(0);
    }
    return distance > most ? way * (most / distance) : way;
}

void addCrowdFeature(Schema& schema) {
    schema.addStage({"crowd", StageType::Place::Before, "animation"});

    describeComponent<Agent>(schema, "agent", "Keeps its distance from other agents, on the ground plane.")
        .field("radius", &Agent::radius,
               {.help = "In the world, whatever its scale.", .unit = "m", .min = 0.001})
        .field("height", &Agent::height,
               {.help = "Agents that are further above or below it are ignored.", .unit = "m", .min = 0.001})
        .field("target", &Agent::target, {.help = "It walks straight there. Without one, scripts move it."})
        .field("speed", &Agent::speed, {.help = "On the way to its target.", .unit = "m/s", .min = 0});

    describeSystem<Crowd>(schema, "crowd", "Moves agents, and keeps them apart.")
        .step(&Crowd::step, {.stage = "crowd"});
    schema.policies.add({.name = "crowd",
                         .help = "Walks among others without piling up.",
                         .requirements = {"spatial"},
                         .components = {"agent"},
                         .systems = {"crowd"}});
}

} // namespace diorama

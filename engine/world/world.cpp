// A World's systems and frames. world_entities.cpp and world_components.cpp hold the rest.

#include "engine/world/world.h"

#include <fmt/format.h>

#include <algorithm>

namespace diorama {

World::World(const Schema& schema, AssetCache& assets, const WorldConfig& config)
    : schema_(schema), assets_(assets), recipes_(schema, config.policies),
      stores_(schema.components.begin(), schema.components.end()), initialiser_(schema, assets, stores_) {
    for (const std::string& name : config.policies.value_or(Names())) {
        if (schema.policies.find(name) == nullptr) {
            configProblems_.push_back({.path = {"policies"},
                                       .message = fmt::format("unknown policy '{}'", name),
                                       .fix = schema.policies.suggestionFor(name)});
        }
    }
    startSystems(config);
}

World::~World() {
    // Later systems and components may lean on earlier ones.
    while (!systems_.empty()) {
        systems_.pop_back();
    }
    while (!stores_.empty()) {
        stores_.pop_back();
    }
}

void World::startSystems(const WorldConfig& config) {
    const std::vector<const Policy*>& policies = recipes_.allowedPolicies();

    std::vector<Pipeline::Participant> participants;
    for (const SystemType& type : schema_.systems) {
        const auto bringer = std::ranges::find_if(policies, [&](const Policy* policy) {
            return std::ranges::count(policy->systems, type.name) > 0;
        });
        if (bringer != policies.end()) {
            systems_.push_back(type.make(*this));
            participants.push_back({&type, *bringer, systems_.back().get()});
        }
    }
    pipeline_ = Pipeline(config.stages, participants, configProblems_);
}

Diagnostics World::advice() const {
    Diagnostics advice;
    for (const auto& system : systems_) {
        system->advise(advice);
    }
    return advice;
}

void World::step(double seconds) {
    ++frame_;
    frameSeconds_ = seconds;
    pipeline_.run();
}

} // namespace diorama

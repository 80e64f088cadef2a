// A World's systems and frames. world_entities.cpp and world_components.cpp hold the rest.

#include "engine/world/world.h"
#include "assets/asset_cache.h"
#include "engine/world/entity_budget.h"
#include "engine/world/remains.h"
#include "engine/world/spawn.h"
#include "engine/world/spawned_instances.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace diorama {

World::World(const Schema& schema, AssetCache& assets, const WorldConfig& config, WorldServices services)
    : schema_(schema), assets_(assets), services_(std::move(services)), post_([this](std::string message) {
          report({.severity = Severity::Warning,
                  .message = std::move(message),
                  .fix = "drain it with :each() every frame"});
      }),
      recipes_(schema, config.policies), prefabs_(schema, services_.readScene),
      stores_(schema.components.begin(), schema.components.end()),
      initialiser_(*this, schema, assets, stores_), remains_(std::make_unique<Remains>(stores_)),
      entityBudget_(std::make_unique<EntityBudget>()),
      spawnedInstances_(std::make_unique<SpawnedInstances>(*this)) {
    if (services_.plays) {
        observeTree(*entityBudget_);
        observeTree(*spawnedInstances_);
    }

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
    for (const auto& system : systems_) {
        system->start();
    }
}

Diagnostics World::advice() const {
    Diagnostics advice;
    for (const auto& system : systems_) {
        system->advise(advice);
    }
    return advice;
}

Diagnostics World::fileProblems() const {
    Diagnostics problems;
    for (const auto& system : systems_) {
        system->check(problems);
    }
    return problems;
}

Names World::systemFiles() const {
    Names files = prefabs_.files();
    std::ranges::move(assets_.checkedFiles(), std::back_inserter(files));
    for (const auto& system : systems_) {
        system->listFiles(files);
    }
    return files;
}

void World::onFilesChanged(const Names& paths) {
    if (std::ranges::find_first_of(paths, prefabs_.files()) != paths.end()) {
        prefabs_.forget();
    }

    for (const auto& system : systems_) {
        system->onFilesChanged(paths);
    }
}

void World::observe(ComponentId component, ComponentObserver& observer) {
    stores_[component].observe(observer);
    for (Entity entity = firstChild({}); entity; entity = next(entity)) {
        while (stores_[component].tellNext(entity, activeInHierarchy(entity))) {
        }
    }
}

void World::emit(Entity entity, const EventType& event, std::span<const Datum> arguments) {
    for (EventObserver* observer : eventObservers_) {
        observer->onEvent(entity, event, arguments);
    }
}

void World::report(const Diagnostic& diagnostic) {
    hasReportedErrors_ |= diagnostic.severity == Severity::Error;

    if (const std::optional<Diagnostic> told = reportFilter_.pass(diagnostic); told && services_.report) {
        services_.report(*told);
    }
}

void World::warnCaller(std::string message, std::string fix) {
    Diagnostic warning;
    for (const auto& system : systems_) {
        warning = system->runningLine().value_or(warning);
    }

    warning.severity = Severity::Warning;
    warning.message = std::move(message);
    warning.fix = std::move(fix);
    report(warning);
}

void World::shuffle(std::uint64_t seed) {
    pipeline_.shuffle(seed);
    for (const auto& system : systems_) {
        system->shuffle(seed);
    }
}

void World::refresh() {
    for (const auto& system : systems_) {
        system->refresh();
    }
}

void World::step(double seconds) {
    ++frame_;
    frameSeconds_ = seconds;
    seconds_ += seconds;
    reportFilter_.beginFrame();
    pipeline_.run();
    spawnedInstances_->destroyEmptyOnes();

    // What is destroyed during the destroy pass gets its onDestroy only in the next frame.
    remains_->forgetBefore(frame_);

    if (requestedScene_) {
        replaceScene(*this, *std::exchange(requestedScene_, std::nullopt));
    }
}

} // namespace diorama

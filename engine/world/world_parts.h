#pragma once

#include "engine/world/composer.h"
#include "engine/world/deferred_instances.h"
#include "engine/world/entity_budget.h"
#include "engine/world/initialiser.h"
#include "engine/world/lifetimes.h"
#include "engine/world/remains.h"
#include "engine/world/report_filter.h"
#include "engine/world/spawned_instances.h"

namespace diorama {

/// What a World is made of. Only it and these parts see it, so that it can change without rebuilding its
/// users.
struct WorldParts {
    WorldParts(World& world, const WorldConfig& config);

    Post post;
    RecipeBook recipes;
    Prefabs prefabs;
    std::vector<ComponentStore> stores;

    Sharing sharing;
    Activeness activeness;
    Initialiser initialiser;
    Composer composer;
    Lifetimes lifetimes;

    Remains remains;
    EntityBudget entityBudget;
    SpawnedInstances spawnedInstances;
    DeferredInstances deferredInstances;

    Pipeline pipeline;
    Diagnostics configProblems;
    std::vector<EventObserver*> eventObservers;
    std::vector<std::function<void()>> deferred;
    std::string scenePath;
    std::optional<std::string> requestedScene;
    SceneReader requestedReader;

    ReportFilter reportFilter;
    bool hasReportedErrors = false;
};

} // namespace diorama

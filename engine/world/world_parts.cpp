#include "engine/world/world_parts.h"

namespace diorama {

WorldParts::WorldParts(World& world, const WorldConfig& config)
    : post([&world](std::string message) {
          world.report({.severity = Severity::Warning,
                        .message = std::move(message),
                        .fix = "drain it with :each() every frame"});
      }),
      recipes(world.schema(), config.policies),
      prefabs(world.schema(), world.services().readScene,
              world.services().plays ? Prefabs::Deferring::Yes : Prefabs::Deferring::No),
      stores(world.schema().components.begin(), world.schema().components.end()), sharing(stores),
      activeness(world, stores), initialiser(world, stores, activeness, sharing), composer(world, *this),
      lifetimes(world, *this), remains(stores), spawnedInstances(world), deferredInstances(world) {}

} // namespace diorama

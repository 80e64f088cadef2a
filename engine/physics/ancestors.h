#pragma once

#include "engine/world/world.h"

#include <map>

namespace diorama {

/// Finds the nearest of an entity and its ancestors that passes a test. It remembers its answers, so that a
/// deep tree is climbed only once, and it must not outlast a change to the World.
class NearestAncestor {
public:
    NearestAncestor(const World& world, std::function<bool(Entity)> test)
        : world_(world), test_(std::move(test)) {}

    Entity of(Entity entity);

private:
    const World& world_;
    std::function<bool(Entity)> test_;
    std::map<Entity, Entity> known_;
};

} // namespace diorama

#pragma once

#include "engine/world/hooks.h"

#include <map>

namespace diorama {

/// Destroys each instance that a script has spawned once its last member is gone, so that a bullet which
/// destroys itself leaves nothing behind.
class SpawnedInstances final : public TreeObserver {
public:
    explicit SpawnedInstances(World& world) : world_(world) {}

    /// Once its members are built.
    void add(Entity instance);

    void destroyEmptyOnes();

    void onDestroyed(Entity entity) override;

private:
    void suspect(Entity entity);

    /// Whether nothing is left but instances, none of which has been given a policy of its own.
    bool isEmpty(Entity instance) const;

    World& world_;

    /// For each of them and each instance among their members, the outermost.
    std::map<Entity, Entity> outermost_;
    std::vector<Entity> suspects_;
};

} // namespace diorama

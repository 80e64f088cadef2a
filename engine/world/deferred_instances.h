#pragma once

#include "engine/scene/scene_entity.h"
#include "engine/world/hooks.h"
#include <map>

namespace diorama {

/// Keeps what it takes to build the members of a game's deferred instances later. Entities that the scene
/// puts below such a member are held until it is there.
class DeferredInstances final : public TreeObserver {
public:
    explicit DeferredInstances(World& world) : world_(world) {}

    /// For each new entity, before it gets its components.
    void note(Entity entity, const SceneEntity& authored);

    /// Its prefab and overrides. Null unless it is a deferred instance.
    const SceneEntity* find(Entity entity) const;

    /// Once an instance's members are built, and before they go again.
    void attachAdded(Entity instance);
    void detachAdded(Entity instance);

    void onDestroyed(Entity entity) override;

private:
    /// What the scene has added below a member.
    struct Added {
        std::string member;

        /// Where it waits.
        Entity home;
    };

    World& world_;
    std::map<Entity, SceneEntity> instances_;
    std::map<Entity, Added> added_;
};

} // namespace diorama

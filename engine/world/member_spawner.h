#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Builds the members of one instance, one at a time and parents first.
class MemberSpawner {
public:
    enum class Timing : bool {
        /// With the instance itself.
        Now,
        /// In a running game. The topmost are held, and a member that is left from an earlier time is not
        /// built again, nor is anything below it.
        Later
    };

    /// The contents, which are its prefab's, must outlive this.
    MemberSpawner(World& world, const Scene& contents, const SceneEntity& instance, Entity entity,
                  Timing timing);

    bool isDone() const { return next_ == Tree::kTop; }

    /// Gives none for a member that is left out.
    Entity spawnNext();

private:
    World& world_;
    const Scene& contents_;
    MemberMaker makeMember_;
    Timing timing_;
    std::vector<Entity> entityAt_;
    Scene::Node next_;
};

} // namespace diorama

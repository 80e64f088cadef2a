#include "engine/world/member_spawner.h"

#include "engine/world/spawn.h"

namespace diorama {

MemberSpawner::MemberSpawner(World& world, const Scene& contents, const SceneEntity& instance, Entity entity,
                             Timing timing)
    : world_(world), contents_(contents),
      // The World gives an instance another id if its own is missing or taken.
      makeMember_({.id = world.id(entity), .extras = instance.extras}, world.schema()), timing_(timing),
      entityAt_(contents.tree().capacity()), next_(contents.tree().firstChild(Tree::kTop)) {
    entityAt_[Tree::kTop] = entity;
}

Entity MemberSpawner::spawnNext() {
    const Scene::Node node = std::exchange(next_, contents_.tree().next(next_, Tree::kTop));
    const Scene::Node above = contents_.tree().parent(node);
    const SceneEntity member = makeMember_(contents_.at(node));
    if (timing_ == Timing::Later && (!entityAt_[above] || world_.find(member.id))) {
        return {};
    }

    const bool isHeld = timing_ == Timing::Later && above == Tree::kTop;
    entityAt_[node] = spawnEntity(world_, member, entityAt_[above], {}, isHeld);

    // An override may have taken away the policy that deferred them.
    if (world_.prefabs().isDeferred(contents_.at(node))) {
        spawnMembers(world_, member, entityAt_[node]);
    }
    return entityAt_[node];
}

} // namespace diorama

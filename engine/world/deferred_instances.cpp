#include "engine/world/deferred_instances.h"

#include "engine/world/world.h"

namespace diorama {

void DeferredInstances::note(Entity entity, const SceneEntity& authored) {
    if (world_.prefabs().isDeferred(authored)) {
        instances_[entity] = {.id = world_.id(entity), .extras = authored.extras};
    }

    const Value key = authored.extras[kInnerParentKey];
    const Entity home = world_.parent(entity);
    if (!key.isText() || world_.id(home).ends_with(memberId({}, key.text()))) {
        return;
    }
    const auto isDeferred = [&](std::string_view id) { return instances_.contains(world_.find(id)); };
    if (std::string member = memberId(world_.id(home), key.text()); anyInstanceAbove(member, isDeferred)) {
        added_[entity] = {std::move(member), home};
        world_.hold(entity);
    }
}

const SceneEntity* DeferredInstances::find(Entity entity) const {
    const auto found = instances_.find(entity);
    return found != instances_.end() ? &found->second : nullptr;
}

void DeferredInstances::attachAdded(Entity instance) {
    // A copy, since a script that wakes may destroy some.
    for (const auto& [entity, added] : std::map(added_)) {
        const Entity member = world_.find(added.member);
        if (world_.parent(entity) == added.home && world_.isWithin(member, instance) &&
            world_.setParent(entity, member)) {
            world_.release(entity);
        }
    }
}

void DeferredInstances::detachAdded(Entity instance) {
    const std::string prefix = memberId(world_.id(instance), {});
    for (const auto& [entity, added] : std::map(added_)) {
        if (added.member.starts_with(prefix) && world_.id(world_.parent(entity)) == added.member) {
            world_.hold(entity);
            world_.setParent(entity, added.home);
        }
    }
}

void DeferredInstances::onDestroyed(Entity entity) {
    instances_.erase(entity);
    added_.erase(entity);
}

} // namespace diorama

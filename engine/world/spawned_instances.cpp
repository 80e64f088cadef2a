#include "engine/world/spawned_instances.h"

#include "engine/world/world.h"

namespace diorama {

void SpawnedInstances::add(Entity instance) {
    outermost_[instance] = instance;
    for (Entity entity = world_.next(instance, instance); entity; entity = world_.next(entity, instance)) {
        const Entity parent = world_.parent(entity);
        if (world_.id(entity).starts_with(world_.id(parent) + '/')) {
            outermost_[parent] = instance;
        }
    }
}

void SpawnedInstances::destroyEmptyOnes() {
    while (!suspects_.empty()) {
        const Entity instance = suspects_.back();
        suspects_.pop_back();
        if (world_.valid(instance) && isEmpty(instance)) {
            world_.destroy(instance);
        }
    }
}

void SpawnedInstances::onDestroyed(Entity entity) {
    if (outermost_.empty()) {
        return;
    }

    outermost_.erase(entity);
    suspect(world_.parent(entity));

    // A member may have been moved out of its instance.
    if (const std::string& id = world_.id(entity); isMemberId(id)) {
        suspect(world_.find(instanceIdOf(id)));
    }
}

void SpawnedInstances::suspect(Entity entity) {
    if (const auto found = outermost_.find(entity); found != outermost_.end()) {
        suspects_.push_back(found->second);
    }
}

bool SpawnedInstances::isEmpty(Entity instance) const {
    const Names usual = instanceOf({}, {}).policies;
    for (Entity entity = instance; entity; entity = world_.next(entity, instance)) {
        const Names& policies = world_.recipe(entity).listed;
        if (!outermost_.contains(entity) || (!policies.empty() && policies != usual)) {
            return false;
        }
    }
    return true;
}

} // namespace diorama

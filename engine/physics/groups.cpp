#include "engine/physics/groups.h"

#include "engine/physics/entity_lists.h"

namespace diorama {

std::vector<Entity> Groups::remove(Entity collider) {
    std::vector<Entity> members;
    if (GroupFit* fit = fits_.find(collider)) {
        members = std::move(fit->members);
        std::erase_if(members, [&](Entity member) { return groupOf(member) != collider; });
        fits_.remove(collider);
    }

    for (const Entity member : members) {
        groups_.remove(member);
    }
    return members;
}

void Groups::outdateAbove(Entity entity) {
    if (fits_.size() > 0) {
        climbFrom(world_.parent(entity));
        climbFrom(entity.index < parents_.size() ? std::exchange(parents_[entity.index], {}) : Entity());
    }
}

void Groups::refit(std::vector<Entity>& changed) {
    climbed_.clear();
    sortAndDeduplicate(outdated_);
    for (const Entity entity : outdated_) {
        changed.push_back(entity);
        std::ranges::copy(remove(entity), std::back_inserter(changed));
    }

    for (const Entity entity : std::exchange(outdated_, {})) {
        const auto* shape = world_.get<Shape>(entity);
        if (!world_.live(entity, world_.schema().idOf<Collider>()) || shape == nullptr || !shape->fitsGroup) {
            continue;
        }

        if (const std::optional<Diagnostic> error = lackOfMeshes(world_, entity)) {
            world_.report(*error);
        }
        fits_.put(entity, fitGroup(world_, entity, shapes_));
        for (const Entity member : fits_.find(entity)->members) {
            groups_.put(member, entity);
            changed.push_back(member);
        }

        for (Entity below = world_.next(entity, entity); below; below = world_.next(below, entity)) {
            parents_.resize(std::max<std::size_t>(parents_.size(), below.index + 1));
            parents_[below.index] = world_.parent(below);
        }
    }
}

Entity Groups::groupOf(Entity member) const {
    const Entity* group = groups_.find(member);
    return group != nullptr ? *group : Entity();
}

void Groups::climbFrom(Entity entity) {
    for (; entity && climbed_.insert(entity).second; entity = world_.parent(entity)) {
        if (fits_.contains(entity) && !fits_.find(entity)->isFinal) {
            outdated_.push_back(entity);
        }
    }
}

} // namespace diorama

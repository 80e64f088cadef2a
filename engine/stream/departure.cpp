#include "engine/stream/departure.h"

#include "engine/world/deferred_instances.h"

namespace diorama {

std::vector<Entity> topMembersOf(const World& world, Entity instance) {
    const std::string prefix = memberId(world.id(instance), {});
    std::vector<Entity> members;
    for (Entity child = world.firstChild(instance); child; child = world.nextSibling(child)) {
        if (world.id(child).starts_with(prefix)) {
            members.push_back(child);
        }
    }
    return members;
}

bool Departure::advance(Pace& pace) {
    if (!left_ && !hold(pace)) {
        return false;
    }

    while (!left_->empty() && pace.takeBatch()) {
        for (int step = 0; step < Pace::kBatch && !left_->empty(); ++step) {
            removeOne();
        }
    }
    return left_->empty();
}

bool Departure::hold(Pace& pace) {
    if (members_ == Members::Active && !pace.takeWholeFrame()) {
        return false;
    }

    world_.deferredInstances().detachAdded(instance_);
    left_ = topMembersOf(world_, instance_);
    for (const Entity member : *left_) {
        world_.hold(member);
    }
    return true;
}

void Departure::removeOne() {
    // A script may have destroyed it, or taken it elsewhere.
    const Entity top = left_->back();
    if (!world_.valid(top) || world_.parent(top) != instance_) {
        left_->pop_back();
        world_.release(top);
        return;
    }

    Entity leaf = world_.isWithin(cursor_, top) ? cursor_ : top;
    while (const Entity child = world_.firstChild(leaf)) {
        leaf = child;
    }

    cursor_ = world_.parent(leaf);
    if (leaf == top) {
        left_->pop_back();
    }
    if (members_ == Members::Active) {
        world_.destroy(leaf);
    } else {
        world_.discard(leaf);
    }
}

} // namespace diorama

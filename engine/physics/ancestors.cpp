#include "engine/physics/ancestors.h"

namespace diorama {

Entity NearestAncestor::of(Entity entity) {
    if (test_(entity)) {
        return entity;
    }

    std::vector<Entity> passed;
    Entity found = world_.parent(entity);
    for (; found && !test_(found); found = world_.parent(found)) {
        if (const auto answer = known_.find(found); answer != known_.end()) {
            found = answer->second;
            break;
        }
        passed.push_back(found);
    }

    for (const Entity each : passed) {
        known_.emplace(each, found);
    }
    return found;
}

} // namespace diorama

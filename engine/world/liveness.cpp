#include "engine/world/liveness.h"

namespace diorama {

std::string Obstacle::text(const World& world) const {
    if (kind == Kind::InactiveAncestor) {
        return "its ancestor '" + world.label(cause) + "' is inactive";
    }
    if (!error.empty()) {
        return "it stopped at an error: " + error;
    }
    return kind == Kind::Disabled ? "it is disabled" : "its entity is inactive";
}

std::vector<Obstacle> whyNotLive(const World& world, Entity entity, ComponentId component,
                                 const ListItem* item) {
    std::vector<Obstacle> obstacles;
    if (item != nullptr ? !item->enabled : !world.enabled(entity, component)) {
        obstacles.push_back({Obstacle::Kind::Disabled, entity, item != nullptr ? item->stoppedBy : ""});
    }

    for (Entity above = entity; above && !world.activeInHierarchy(above); above = world.parent(above)) {
        if (!world.active(above)) {
            obstacles.push_back(
                {above == entity ? Obstacle::Kind::Inactive : Obstacle::Kind::InactiveAncestor, above});
        }
    }
    return obstacles;
}

} // namespace diorama

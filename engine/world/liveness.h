#pragma once

#include "engine/world/world.h"

namespace diorama {

/// One reason why a component is not live.
struct Obstacle {
    enum class Kind : unsigned char { Disabled, Inactive, InactiveAncestor };

    Kind kind;
    /// The entity whose flag is in the way.
    Entity cause;

    /// The error that set that flag, if one did.
    std::string error;

    /// "its ancestor 'Level 2' is inactive"
    std::string text(const World& world) const;
};

/// Every flag that keeps a component, or one item of a list, from being live, nearest first.
std::vector<Obstacle> whyNotLive(const World& world, Entity entity, ComponentId component,
                                 const ListItem* item = nullptr);

} // namespace diorama

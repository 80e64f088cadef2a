#pragma once

#include "engine/schema/recipe.h"
#include "engine/world/component_store.h"

namespace diorama {

/// Works out which entities are active in hierarchy, and tells observers what is live.
class Activeness {
public:
    Activeness(World& world, std::vector<ComponentStore>& stores) : world_(world), stores_(stores) {}

    /// After an entity's flags or its parent have changed.
    void refresh(Entity root);

    /// Tells observers what is live now, of all of an entity's components or of one.
    void settle(Entity entity);
    void settle(Entity entity, ComponentId component);

private:
    /// Whether anyone hears when an entity of that recipe is switched.
    bool isFollowed(const Recipe& recipe) const;

    /// Returns whether the entity has a list.
    bool settleFlags(Entity entity);
    void settleLists(Entity entity);

    World& world_;
    std::vector<ComponentStore>& stores_;

    /// The entities that walks have yet to settle. A nested walk stacks its own on top.
    std::vector<Entity> unsettled_;
};

} // namespace diorama

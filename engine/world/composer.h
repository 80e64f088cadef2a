#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Gives a World's entities the components of their policies, and fills those. World describes each of these.
class Composer {
public:
    Composer(World& world, WorldParts& parts) : world_(world), parts_(parts) {}

    void compose(Entity entity, const Names& policies, const Value& components);
    void configure(Entity entity, ComponentId component, const Value& fields);

    std::shared_ptr<ListItem> addItem(Entity entity, ComponentId component, const Value& fields);
    void removeItem(Entity entity, ComponentId component, const ListItem& item);

    /// Gives it one component, filled from an entity's data, and tells nobody.
    void add(Entity entity, ComponentId component, const Value& components);

    /// Removes what is not in `kept`.
    void strip(Entity entity, const Recipe& kept);

private:
    bool fill(Entity entity, const ComponentType& type, const Value& fields);
    void rerunForItems(Entity entity, ComponentId component);

    World& world_;
    WorldParts& parts_;
    std::uint64_t inventedKeys_ = 0;
};

} // namespace diorama

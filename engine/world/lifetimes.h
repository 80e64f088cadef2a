#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Makes, moves, names, switches and destroys a World's entities. World describes each of these.
class Lifetimes {
public:
    Lifetimes(World& world, WorldParts& parts) : world_(world), parts_(parts) {}

    Entity create(EntitySeed seed);
    void setHeld(Entity entity, bool held);
    void destroy(Entity entity);
    void discard(Entity entity);
    bool isDiscarding() const { return discarding_; }

    bool setParent(Entity entity, Entity parent, Entity before);
    void setName(Entity entity, std::string name);
    void setActive(Entity entity, bool active);

    void observe(TreeObserver& observer) { observers_.push_back(&observer); }

private:
    void beginDying(Entity entity);

    World& world_;
    WorldParts& parts_;
    std::vector<TreeObserver*> observers_;

    /// The path to the entity that is being destroyed. A hook that destroys another stacks its own on top.
    std::vector<Entity> dying_;
    bool discarding_ = false;
};

} // namespace diorama

#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Passes what happens to one component on to functions, for a system that watches several.
class Relay final : private ComponentObserver {
public:
    using Hook = std::function<void(Entity)>;

    /// Any may be left out.
    struct Hooks {
        Hook added;
        Hook changed;
        Hook live;
        Hook notLive;
        Hook removed;
    };

    /// It must last as long as the World, as a system does.
    Relay(World& world, ComponentId component, Hooks hooks) : hooks_(std::move(hooks)) {
        world.observe(component, *this);
    }

private:
    static void pass(const Hook& hook, Entity entity) {
        if (hook) {
            hook(entity);
        }
    }

    bool followsLiveness() const override { return hooks_.live || hooks_.notLive; }
    void onAdded(Entity entity) override { pass(hooks_.added, entity); }
    void onChanged(Entity entity) override { pass(hooks_.changed, entity); }
    void onLive(Entity entity) override { pass(hooks_.live, entity); }
    void onNotLive(Entity entity) override { pass(hooks_.notLive, entity); }
    void onRemoved(Entity entity) override { pass(hooks_.removed, entity); }

    Hooks hooks_;
};

} // namespace diorama

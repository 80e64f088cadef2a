#pragma once

#include "engine/schema/diagnostic.h"
#include "engine/world/entity.h"

namespace diorama {

/// Hears of one component type. For each component the order is: added; live and not live in turn; removed.
/// A hook may change the World. When the World ends, no hook is called.
class ComponentObserver {
public:
    virtual ~ComponentObserver() = default;

    virtual void onAdded(Entity /*entity*/) {}
    virtual void onChanged(Entity /*entity*/) {}
    virtual void onLive(Entity /*entity*/) {}
    virtual void onNotLive(Entity /*entity*/) {}

    /// The component can still be read.
    virtual void onRemoved(Entity /*entity*/) {}
};

class TreeObserver {
public:
    virtual ~TreeObserver() = default;

    virtual void onCreated(Entity entity) = 0;
    virtual void onReparented(Entity entity) = 0;
};

/// A feature's state in one World.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Says what would surprise someone who looks at the World as it is now.
    virtual void advise(Diagnostics& /*out*/) const {}

    /// Adds what it knows of an entity to that entity's snapshot.
    virtual void report(Entity /*entity*/, std::vector<Member>& /*out*/) {}
};

} // namespace diorama

#pragma once

#include "engine/world/live_array.h"
#include "engine/world/world.h"

namespace diorama {

/// Keeps a packed copy of Derived for each entity whose Authored is live. The usual state of a system.
template <class Authored, class Derived>
class LiveCopies final : public LiveArray<Derived>, private ComponentObserver {
public:
    explicit LiveCopies(World& world)
        : world_(world), authored_(world.schema().idOf<Authored>()),
          derived_(world.schema().idOf<Derived>()) {
        world.observe(authored_, *this);
        world.observe(derived_, *this);
    }

private:
    void onLive(Entity entity) override { refresh(entity); }
    void onChanged(Entity entity) override { refresh(entity); }
    void onNotLive(Entity entity) override { this->remove(entity); }

    void refresh(Entity entity) {
        const auto* derived = static_cast<const Derived*>(world_.data(entity, derived_));
        if (derived != nullptr && world_.live(entity, authored_)) {
            this->put(entity, *derived);
        }
    }

    const World& world_;
    ComponentId authored_;
    ComponentId derived_;
};

} // namespace diorama

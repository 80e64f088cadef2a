#pragma once

#include "engine/schema/recent_cache.h"
#include "engine/world/component_store.h"
#include "engine/world/dependencies.h"

namespace diorama {

/// Finds, for a new component, an equal one that another entity has already. It keeps none of them alive.
class Sharing {
public:
    explicit Sharing(std::vector<ComponentStore>& stores) : stores_(stores) {}

    /// Gives the entity the component that was lately filled from the very same value. False if there is
    /// none.
    bool shareAuthored(Entity entity, ComponentId component, const Value& fields);
    void offerAuthored(Entity entity, ComponentId component, const Value& fields);

    /// Gives the entity what a pure transform has made of the same input, and returns what that run read.
    /// Null if there was none.
    const Dependencies::SharedReads* shareOutput(const TransformRun& run);
    void offerOutput(const TransformRun& run, Dependencies::SharedReads reads);

    /// For when files have changed.
    void forgetOutputs() { outputs_.clear(); }

private:
    struct Authored {
        Value fields;
        ComponentId component;
        ComponentStore::Version filled;
    };

    struct Output {
        const InitTransform* transform;
        ComponentStore::Version input;
        ComponentStore::Version output;
        Dependencies::SharedReads reads;
    };

    bool hasSharedInput(const TransformRun& run) const;

    std::vector<ComponentStore>& stores_;
    RecentCache<Authored, 11> authored_;
    RecentCache<Output, 11> outputs_;
};

} // namespace diorama

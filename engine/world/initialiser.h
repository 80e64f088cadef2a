#pragma once

#include "engine/schema/recipe.h"
#include "engine/world/asset_suggestions.h"
#include "engine/world/component_store.h"

#include <map>

namespace diorama {

enum class InitState : unsigned char {
    Ready,
    /// Waits for an input, or for an asset to load.
    Pending,
    Failed
};

const char* nameOf(InitState state);

/// Runs a World's init transforms, and remembers which failed.
class Initialiser {
public:
    Initialiser(World& world, const Schema& schema, AssetCache& assets, std::vector<ComponentStore>& stores)
        : world_(world), schema_(schema), assets_(assets), stores_(stores), suggestions_(assets) {}

    /// Its outputs are not announced yet. Without all its inputs it stays pending.
    void run(Entity entity, const InitTransform& transform);

    /// Removes its derived outputs and forgets its failure.
    void release(Entity entity, const InitTransform& transform);

    InitState state(Entity entity, const InitTransform& transform) const;

    using Failures = std::map<std::pair<Entity, std::string_view>, Diagnostics>;

    /// By entity and the transform's name.
    const Failures& failures() const { return failures_; }

    void forgetSuggestions() { suggestions_.forget(); }

private:
    bool isNeeded(Entity entity, const InitTransform& transform, ComponentId component) const;
    void removeOutputs(Entity entity, const InitTransform& transform);
    std::string suggestAsset(Entity entity, const Path& path);

    World& world_;
    const Schema& schema_;
    AssetCache& assets_;
    std::vector<ComponentStore>& stores_;
    Failures failures_;
    AssetSuggestions suggestions_;
};

} // namespace diorama

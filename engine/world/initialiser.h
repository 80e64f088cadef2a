#pragma once

#include "engine/schema/recipe.h"
#include "engine/world/activeness.h"
#include "engine/world/asset_suggestions.h"
#include "engine/world/sharing.h"
#include "engine/world/transform_jobs.h"
#include <map>

namespace diorama {

/// Runs a World's init transforms, again whenever what they read has changed, and remembers which failed.
class Initialiser {
public:
    Initialiser(World& world, std::vector<ComponentStore>& stores, Activeness& activeness, Sharing& sharing);

    /// Its outputs are not announced yet. Without all its inputs it stays pending.
    void run(Entity entity, const InitTransform& transform);

    /// Removes its derived outputs, and forgets its failure and what it read.
    void release(Entity entity, const InitTransform& transform);

    /// Runs those of an entity's transforms again that are stale, and those that they feed.
    void rerunDownstream(Entity entity, const std::function<bool(const InitTransform&)>& isStale);

    /// After a component was written to. Readers on other entities wait for `rerunStale`.
    void followChange(Entity entity, ComponentId component);
    void rerunStale();

    /// These two return whether there was anything to do.
    bool retryFailures();
    bool takeAssetChanges();

    /// For the transform that is running, if one is.
    void noteRead(const std::string& id, std::optional<ComponentId> component);
    void noteRead(Entity entity, ComponentId component, const Field* field);
    void noteSearch(std::string_view name);
    void noteChildrenRead(Entity parent);

    /// With no component, anything of the entity may have changed.
    void noteChange(Entity entity, std::optional<ComponentId> component = {});

    /// It comes, goes, moves or changes its name, which whoever searched for it or read its parent has to
    /// hear.
    void noteTreeChange(Entity entity);

    bool isRunning() const { return running_ != nullptr; }
    InitState state(Entity entity, const InitTransform& transform) const;
    std::size_t runningJobs() const { return jobs_.runningCount(); }

    /// With no entity, those of all.
    Diagnostics failuresOf(Entity entity) const;
    bool hasFailures() const { return !failures_.empty(); }

private:
    struct Running {
        Entity entity;
        const InitTransform& transform;
        TransformReads reads;
    };

    void derive(Entity entity, const InitTransform& transform);

    /// Calls the transform, or takes what a worker has made of it. Returns whether it has ended.
    bool call(const TransformRun& run, const InitCall& arguments);
    std::vector<FieldValue> inputFieldsOf(Entity entity, const InitTransform& transform) const;
    bool isAffected(Entity entity, const InitTransform& transform, ComponentId changed) const;
    FieldValue valueOf(Entity entity, const EntityRead& read) const;
    bool isDeclared(ComponentId component, const Field* field) const;
    void failInCycle(TransformRun run);
    bool isNeeded(Entity entity, const InitTransform& transform, ComponentId component) const;
    void removeOutputs(Entity entity, const InitTransform& transform);
    std::string suggestAsset(Entity entity, const Path& path);

    World& world_;
    const Schema& schema_;
    AssetCache& assets_;
    std::vector<ComponentStore>& stores_;
    Activeness& activeness_;
    Sharing& sharing_;

    /// By entity and the transform's name.
    std::map<std::pair<Entity, std::string_view>, Diagnostics> failures_;
    Dependencies dependencies_;
    AssetSuggestions suggestions_;
    Running* running_ = nullptr;
    bool isRerunningStale_ = false;

    TransformJobs jobs_;

    /// A job that is being taken in, with what was read before it began.
    struct Finished {
        TransformRun run;
        TransformJobs::Outcome outcome;
        Dependencies::SharedReads reads;
    };
    std::optional<Finished> finished_;
};

} // namespace diorama

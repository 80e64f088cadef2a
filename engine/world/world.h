#pragma once

#include "engine/world/entity_table.h"
#include "engine/world/initialiser.h"
#include "engine/world/pipeline.h"

namespace diorama {

struct WorldConfig {
    /// The policies that entities may use, with what those require. By default all.
    std::optional<Names> policies;
    std::vector<StageTree> stages = defaultStages();

    bool operator==(const WorldConfig&) const = default;
};

struct EntitySeed {
    std::string id;
    std::string name;
    Entity parent;
    /// The sibling that it goes in front of.
    Entity before;
    bool active = true;
    /// Keeps it from being active in hierarchy until `World::release`, so that its subtree can be built
    /// first.
    bool held = false;
};

/// What runs: entities, their components and the systems. Any number of Worlds can live side by side.
/// Changing a destroyed entity does nothing. Every change acts at once, also from inside a hook.
class World final : public EntityTable {
public:
    /// The schema and the assets must outlive it.
    World(const Schema& schema, AssetCache& assets, const WorldConfig& config = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    const Schema& schema() const { return schema_; }
    AssetCache& assets() const { return assets_; }
    const RecipeBook& recipes() const { return recipes_; }
    const Pipeline& pipeline() const { return pipeline_; }

    /// What is wrong with the configuration. A World with such problems should not be stepped.
    const Diagnostics& configProblems() const { return configProblems_; }

    // Entities

    /// Makes an entity without components; `spawn` is the usual way. Gives none under a destroyed parent.
    Entity create(EntitySeed seed);
    void release(Entity entity);

    /// Destroys its descendants too.
    void destroy(Entity entity);

    /// Keeps its own transform. Refuses a parent inside the entity.
    bool setParent(Entity entity, Entity parent, Entity before = {});
    void setName(Entity entity, std::string name);
    void setActive(Entity entity, bool active);

    // Components

    /// Replaces its components by those of the policies, fills them with data as in a scene, and runs the
    /// init transforms. A value that does not fit its field leaves the default.
    void compose(Entity entity, const Names& policies, const Value& components);

    /// Fills one component anew. If a field changes, so does what is derived from it.
    void configure(Entity entity, ComponentId component, const Value& fields);

    /// Null if it has no such component.
    const void* data(Entity entity, ComponentId component) const {
        return exists(entity) ? stores_[component].find(entity) : nullptr;
    }

    template <class T>
    const T* get(Entity entity) const {
        return static_cast<const T*>(data(entity, schema_.idOf<T>()));
    }

    /// Lets `change` write to a component, then updates what is derived from it.
    template <class T, class Change>
    void modify(Entity entity, Change change) {
        const ComponentId component = schema_.idOf<T>();
        if (valid(entity) && data(entity, component) != nullptr) {
            change(*static_cast<T*>(stores_[component].find(entity)));
            changed(entity, component);
        }
    }

    bool enabled(Entity entity, ComponentId component) const {
        return exists(entity) && stores_[component].enabled(entity);
    }
    bool live(Entity entity, ComponentId component) const {
        return activeInHierarchy(entity) && enabled(entity, component);
    }
    void setEnabled(Entity entity, ComponentId component, bool enabled);

    InitState stateOf(Entity entity, const InitTransform& transform) const {
        return initialiser_.state(entity, transform);
    }

    /// Why init transforms failed: those of one entity, or with none those of all.
    Diagnostics initFailures(Entity entity = {}) const;

    /// Runs failed init transforms again, for when files may have changed. Returns whether any had failed.
    bool retryFailures();

    // Systems

    /// For use before there are entities. The observer must live as long as the World, as a system does.
    void observe(ComponentId component, ComponentObserver& observer) { stores_[component].observe(observer); }
    void observeTree(TreeObserver& observer) { treeObservers_.push_back(&observer); }

    /// Null if no allowed policy brings it.
    template <class T>
    T* system() const {
        for (const auto& system : systems_) {
            if (auto* found = dynamic_cast<T*>(system.get())) {
                return found;
            }
        }
        return nullptr;
    }

    std::span<const std::unique_ptr<System>> systems() const { return systems_; }

    /// What its systems have to say about its present state.
    Diagnostics advice() const;

    /// Runs one frame.
    void step(double seconds);

    /// 0 while loading, then 1, 2, ...
    std::uint64_t frame() const { return frame_; }
    double frameSeconds() const { return frameSeconds_; }

    /// Reorders whatever has no promised order, to expose code that relies on it.
    void shuffle(std::uint64_t seed) { pipeline_.shuffle(seed); }

private:
    void startSystems(const WorldConfig& config);

    void refreshActiveness(Entity root);
    void settle(Entity entity);

    bool fill(Entity entity, const ComponentType& type, const Value& fields);
    void changed(Entity entity, ComponentId component);
    void rerunDownstream(Entity entity, const std::function<bool(const InitTransform&)>& isStale);
    void announce(Entity entity);
    void strip(Entity entity);

    const Schema& schema_;
    AssetCache& assets_;
    RecipeBook recipes_;
    std::vector<ComponentStore> stores_;
    Initialiser initialiser_;
    std::vector<TreeObserver*> treeObservers_;
    std::vector<std::unique_ptr<System>> systems_;
    Pipeline pipeline_;
    Diagnostics configProblems_;

    /// The entities that walks have yet to settle. A nested walk stacks its own on top.
    std::vector<Entity> unsettled_;

    std::uint64_t frame_ = 0;
    double frameSeconds_ = 0;
};

} // namespace diorama

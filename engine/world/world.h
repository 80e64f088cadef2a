#pragma once

#include "engine/world/doer.h"
#include "engine/world/entity_table.h"
#include "engine/world/hooks.h"
#include "engine/world/mailbox.h"
#include "engine/world/pipeline.h"
#include "engine/world/scope_exit.h"
#include "engine/world/services.h"
#include <set>
#include <typeinfo>

namespace diorama {

class DeferredInstances;
class EntityBudget;
class Remains;
class SpawnedInstances;
struct WorldParts;

struct WorldConfig {
    /// The policies that entities may use, with what those require. By default all.
    std::optional<Names> policies;
    /// The project's own tree of stages, if it has one.
    std::optional<std::vector<StageTree>> stages;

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
    World(const Schema& schema, AssetCache& assets, const WorldConfig& config = {},
          WorldServices services = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    const Schema& schema() const { return schema_; }
    AssetCache& assets() const { return assets_; }
    const WorldServices& services() const { return services_; }
    Post& post();
    const RecipeBook& recipes() const;
    const Prefabs& prefabs() const;
    const Pipeline& pipeline() const;
    const Remains& remains() const;
    EntityBudget& entityBudget();
    SpawnedInstances& spawnedInstances();
    DeferredInstances& deferredInstances() const;

    /// What is wrong with the configuration. A World with such problems should not be stepped.
    const Diagnostics& configProblems() const;

    // Entities

    /// Makes an entity without components; `spawn` is the usual way. Gives none under a destroyed parent.
    Entity create(EntitySeed seed);

    /// An entity that is held is not active in hierarchy, whatever its flag says.
    void hold(Entity entity);
    void release(Entity entity);

    /// Its components stop, then its children are destroyed, less any that a hook has moved away.
    void destroy(Entity entity);
    /// Destroys a held entity as if it had never been there, which hooks can tell by `isDiscarding`.
    void discard(Entity entity);
    bool isDiscarding() const;

    /// Keeps its own transform. Refuses a parent inside the entity.
    bool setParent(Entity entity, Entity parent, Entity before = {});
    void setName(Entity entity, std::string name);
    void setActive(Entity entity, bool active);

    // Components

    /// Gives it just the components of the policies, fills the new ones with data as in a scene, and runs the
    /// init transforms that this affects. A value that does not fit its field leaves the default.
    void compose(Entity entity, const Names& policies, const Value& components);

    /// Fills one component anew. If a field changes, so does what is derived from it.
    void configure(Entity entity, ComponentId component, const Value& fields);

    /// Null if it has no such component. For a type that is shared, such as a mesh or a material, the pointer
    /// lasts only until the entity writes to it.
    const void* data(Entity entity, ComponentId component) const;

    /// The items of a list component; none if it has no such component.
    std::span<const std::shared_ptr<ListItem>> items(Entity entity, ComponentId component) const {
        const auto* list = static_cast<const ItemList*>(data(entity, component));
        return list != nullptr ? list->items : std::span<const std::shared_ptr<ListItem>>();
    }

    /// As `data`, but a destroyed entity has its last values until the frame after has ended.
    const void* lastData(Entity entity, ComponentId component) const;

    /// Null if it has no such component. A destroyed entity has its last values, as with `lastData`.
    template <class T>
    const T* get(Entity entity) const {
        return static_cast<const T*>(lastData(entity, schema_.idOf<T>()));
    }

    /// For an init transform: another entity's component, or null. The transform runs again when that comes,
    /// changes or goes.
    template <class T>
    const T* read(const EntityRef& other) const {
        noteRead(other.id, schema_.idOf<T>());
        return static_cast<const T*>(data(find(other.id), schema_.idOf<T>()));
    }

    /// Has the init transform that is running, if any, depend on another entity: on one component, or on all.
    void noteRead(const std::string& id, std::optional<ComponentId> component = {}) const;

    /// The same for one field, or with none for whether the entity has the component.
    void noteRead(Entity entity, ComponentId component, const Field* field) const;

    /// The same for which entity has a name, and for which children one has.
    void noteSearch(std::string_view name) const;
    void noteChildrenRead(Entity parent) const;

    /// Lets `change` write to a component, then updates what is derived from it. False if it has none.
    template <class T, class Change>
    bool modify(Entity entity, Change change) {
        const ComponentId component = schema_.idOf<T>();
        void* found = valid(entity) ? writableData(entity, component) : nullptr;
        if (found != nullptr) {
            noteWrite(entity, component);
            change(*static_cast<T*>(found));
            markChanged(entity, component);
        }
        return found != nullptr;
    }

    /// For a system that runs a field on by itself, such as a clock. No system hears of what it writes.
    /// The component stays where it is until it is removed.
    template <class T>
    T* getUnobserved(Entity entity) {
        void* found = writableData(entity, schema_.idOf<T>());
        if (found != nullptr && writeObserver_ != nullptr) {
            writeObserver_->onUnobserved(entity, schema_.idOf<T>());
        }
        return static_cast<T*>(found);
    }

    /// For code that is about to write to a list's item by itself.
    void noteWrite(Entity entity, ComponentId component) {
        if (writeObserver_ != nullptr) {
            writeObserver_->beforeWrite(entity, component);
        }
    }

    /// As `modify`, for a value that the field has decoded.
    void setField(Entity entity, ComponentId component, const Field& field, FieldValue value);
    /// For an init transform that writes its output.
    void setOutput(Entity entity, ComponentId component, const Field& field, FieldValue value);
    /// Updates what is derived from a component, as if it had been written to.
    void markChanged(Entity entity, ComponentId component);

    /// Appends an item that has been checked to a list, and gives null if the entity has none. Neither this
    /// nor `removeItem` settles other items.
    std::shared_ptr<ListItem> addItem(Entity entity, ComponentId component, const Value& fields);
    void removeItem(Entity entity, ComponentId component, const ListItem& item);

    void setItemField(Entity entity, ComponentId component, ListItem& item, const Field& field,
                      FieldValue value);
    void setItemEnabled(Entity entity, ComponentId component, ListItem& item, bool enabled);

    /// The field that a path from an entity names, be it a member of a group. `components` is the entity's
    /// data.
    std::shared_ptr<const Field> fieldAt(PathView path, const Value& components) const;

    bool enabled(Entity entity, ComponentId component) const;
    bool live(Entity entity, ComponentId component) const {
        return activeInHierarchy(entity) && enabled(entity, component);
    }
    void setEnabled(Entity entity, ComponentId component, bool enabled);

    InitState stateOf(Entity entity, const InitTransform& transform) const;

    /// Why init transforms failed: those of one entity, or with none those of all.
    Diagnostics initFailures(Entity entity = {}) const;
    bool hasInitFailures() const;

    /// Runs failed init transforms again, for when files may have changed. Returns whether any had failed.
    bool retryFailures();

    /// Runs the init transforms that read an asset which has loaded, or loaded again, since the last call,
    /// and takes in what workers have finished. Returns whether there was any.
    bool takeAssetChanges();

    /// How many costly transforms are with the workers.
    std::size_t runningJobs() const;

    /// Runs the init transforms that read other entities which have changed. Refreshing and stepping do it
    /// too.
    void rerunStaleTransforms();

    /// For a system that derives from many entities at once. The work is done before what it writes is next
    /// needed: ahead of stale transforms, and whenever a system calls `runDeferred`.
    void defer(std::function<void()> work);
    void runDeferred();

    // Systems

    /// An observer must live as long as the World, as a system does. Of older components it hears only
    /// onLive.
    void observe(ComponentId component, ComponentObserver& observer);
    void observeTree(TreeObserver& observer);

    /// There is one at most, and null takes it away.
    void setWriteObserver(WriteObserver* observer) { writeObserver_ = observer; }
    WriteObserver* writeObserver() const { return writeObserver_; }

    /// The script that is running; or else whoever acts; or else the system whose step it is.
    Doer doer() const;
    void findScriptsWith(std::function<std::optional<Doer>()> find) { findRunningScript_ = std::move(find); }

    /// For as long as the result lives.
    [[nodiscard]] auto actAs(const Doer& doer) {
        return ScopeExit([this, outer = std::exchange(acting_, doer)] { acting_ = outer; });
    }

    void observeEvents(EventObserver& observer);
    void emit(Entity entity, const EventType& event, std::span<const Datum> arguments = {});

    /// Tells whoever runs it of a fault. Each distinct warning is told once, and one error at most
    /// a hundred times in a frame.
    void report(const Diagnostic& diagnostic);

    /// Reports a warning at the line of the script that is running, if one is.
    void warnCaller(std::string message, std::string fix = {});

    bool hasReportedErrors() const;

    /// Null if no allowed policy brings it.
    template <class T>
    T* system() const {
        // Scripts ask all the time, and a dynamic_cast that fails is slow.
        for (const auto& system : systems_) {
            if (const System& each = *system; &typeid(each) == &typeid(T)) {
                return dynamic_cast<T*>(system.get());
            }
        }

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

    /// What its systems have found in the files that they read.
    Diagnostics fileProblems() const;
    /// Has its prefabs and its systems read those sources again.
    void onFilesChanged(const Names& paths);

    /// The project path of the scene that it holds, or empty. What is baked for a scene is found by it.
    const std::string& scenePath() const;
    void setScenePath(const std::string& path);

    /// Has the scene at a project path replace all entities when the frame ends, unless it has errors.
    /// `read` stands in for the services' reader.
    void requestScene(std::string path, SceneReader read = {});

    /// Brings what systems work out up to date without letting time pass, for a World that is not stepped.
    void refresh();

    /// Runs one frame.
    void step(double seconds);

    /// 0 while loading, then 1, 2, ...
    std::uint64_t frame() const { return frame_; }
    /// The sum of all frames' steps.
    double seconds() const { return seconds_; }
    double frameSeconds() const { return frameSeconds_; }

    /// The frames' steps are multiplied by it, from the next one on.
    double timeScale() const { return timeScale_; }
    void setTimeScale(double scale) { timeScale_ = scale; }

    /// This frame's step without that.
    double realFrameSeconds() const { return realFrameSeconds_; }

    /// Asks whoever runs it to stop after this frame.
    void quit(int status) { quitStatus_ = status; }
    std::optional<int> quitStatus() const { return quitStatus_; }

    /// Reorders whatever has no promised order, to expose code that relies on it.
    void shuffle(std::uint64_t seed);

private:
    friend class Staging;

    void startSystems(const WorldConfig& config);
    void* writableData(Entity entity, ComponentId component);

    const Schema& schema_;
    AssetCache& assets_;
    WorldServices services_;
    std::unique_ptr<WorldParts> parts_;
    std::vector<std::unique_ptr<System>> systems_;

    WriteObserver* writeObserver_ = nullptr;
    std::function<std::optional<Doer>()> findRunningScript_;
    std::optional<Doer> acting_;

    std::uint64_t frame_ = 0;
    double frameSeconds_ = 0;
    double seconds_ = 0;
    double realFrameSeconds_ = 0;
    double timeScale_ = 1;
    std::optional<int> quitStatus_;
};

} // namespace diorama

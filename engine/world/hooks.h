#pragma once

#include "engine/schema/descriptions.h"
#include "engine/schema/diagnostic.h"
#include "engine/schema/entity.h"

namespace diorama {

struct ExportedEntity;

/// Hears of one component type. For each component the order is: added; live and not live in turn; removed.
/// A hook may change the World. When the World ends, no hook is called.
class ComponentObserver {
public:
    virtual ~ComponentObserver() = default;

    /// Asked once. If not, it gets neither onLive nor onNotLive, and adds nothing to the cost of a toggle.
    virtual bool followsLiveness() const { return true; }

    virtual void onAdded(Entity /*entity*/) {}
    virtual void onChanged(Entity /*entity*/) {}
    virtual void onLive(Entity /*entity*/) {}
    virtual void onNotLive(Entity /*entity*/) {}

    /// For a list, whose items have flags of their own: any of them may have become live, or ceased to be.
    virtual void onItemsUnsettled(Entity /*entity*/) {}
    /// For a list: a script has appended one item, or removed one.
    virtual void onItemAdded(Entity entity) { onChanged(entity); }
    virtual void onItemRemoved(Entity entity) { onChanged(entity); }

    /// The component can still be read.
    virtual void onRemoved(Entity /*entity*/) {}
};

class TreeObserver {
public:
    virtual ~TreeObserver() = default;

    virtual void onCreated(Entity /*entity*/) {}
    virtual void onReparented(Entity /*entity*/) {}
    /// It is about to lose its components, and its last values are being kept. It must not change the World.
    virtual void onKeepingRemains(Entity /*entity*/) {}

    /// Its components and children are gone, but its id and name can still be read. It must not change the
    /// World.
    virtual void onDestroyed(Entity /*entity*/) {}
};

class EventObserver {
public:
    virtual ~EventObserver() = default;

    virtual void onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) = 0;
};

/// Hears of each write before it happens, so that it can keep what was there. It must not change the World.
class WriteObserver {
public:
    virtual ~WriteObserver() = default;

    /// For its fields, its items or its flag.
    virtual void beforeWrite(Entity entity, ComponentId component) = 0;
    /// For its name, its flag or its parent.
    virtual void beforeWrite(Entity entity) = 0;
    /// It is about to get other policies, or to be destroyed.
    virtual void beforeStrip(Entity entity) = 0;
    /// From now on, a system may write to it at any time.
    virtual void onUnobserved(Entity entity, ComponentId component) = 0;

    virtual void onReported(const Diagnostic& diagnostic) = 0;
    virtual void onFrameEnded() = 0;
};

/// What a system shows of an entity in one frame and that follows from no field, such as a pose.
struct KeptState {
    std::shared_ptr<const void> data;
    std::size_t bytes = 0;
};

using KeptStates = std::vector<std::pair<Entity, KeptState>>;

/// A line in the world that shows an author something invisible, such as a bone or the edge of a collider.
struct Guide {
    glm::vec3 from;
    glm::vec3 to;
    Color color;
};

/// A feature's state in one World.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Once all of the World's systems exist, and before it has entities.
    virtual void start() {}
    /// Whatever it would work out in a frame that takes no time, it should work out now. No script may run.
    virtual void refresh() {}

    /// From now on, it should reorder whatever has no promised order.
    virtual void shuffle(std::uint64_t /*seed*/) {}
    /// Makes roots of the entities that are to outlast this scene, and adds them.
    virtual void liftSurvivors(std::vector<Entity>& /*out*/) {}

    /// All other entities were destroyed, and another scene is about to be spawned.
    virtual void onSceneEnded() {}
    virtual void onScenePathChanged() {}

    /// A scene has been built, and its roots are about to be released.
    virtual void onSceneBuilt() {}

    /// Some of the files that were read through `AssetCache::readSource` have changed.
    virtual void onFilesChanged(const Names& /*paths*/) {}
    /// Says what is wrong in those files, short of keeping them from loading.
    virtual void check(Diagnostics& /*out*/) const {}

    /// Says what would surprise someone who looks at the World as it is now.
    virtual void advise(Diagnostics& /*out*/) const {}

    /// The same for what takes too long to find out after each edit. Only `check` and an export ask.
    virtual void audit(Diagnostics& /*out*/) const {}

    /// The line of a script that it is running now, if any.
    virtual std::optional<Diagnostic> runningLine() const { return std::nullopt; }

    virtual void addGuides(Entity /*entity*/, std::vector<Guide>& /*out*/) {}

    /// For rewinding: adds such states, and takes them again in a World that does not play.
    virtual void keepStates(KeptStates& /*out*/) {}
    virtual void showStates(const KeptStates& /*states*/) {}

    /// For replays: adds what the host has given it for the coming frame, and takes that in place of the
    /// host's.
    virtual void addHostInput(std::vector<Member>& /*out*/) const {}
    virtual void takeHostInput(const Value& /*all*/) {}

    /// Adds what it knows of an entity to that entity's snapshot.
    virtual void report(Entity /*entity*/, std::vector<Member>& /*out*/) {}

    /// Adds what an active entity takes with it into a glTF file.
    virtual void addToExport(Entity /*entity*/, ExportedEntity& /*out*/) {}
};

} // namespace diorama

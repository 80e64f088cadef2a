#pragma once

#include "engine/spatial/placements.h"
#include "engine/stream/arrival.h"
#include "engine/stream/components.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"
#include <list>

namespace diorama {

/// Builds the members of each streamed instance while they are wanted, and removes them afterwards.
class Streams final : public System, private TreeObserver {
public:
    explicit Streams(World& world);

    void step();

    /// 0 without members, and 1 once they are active. Any other entity has 1.
    float progressOf(Entity entity) const;

    void onSceneEnded() override { isSceneNew_ = true; }
    void onFilesChanged(const Names& paths) override;
    void advise(Diagnostics& out) const override;

private:
    enum class State : unsigned char {
        /// It has not been looked at yet.
        New,
        Out,
        Arriving,
        In,
        Leaving,

        /// It is not tried again until a file changes.
        Failed
    };

    /// An instance whose members are on their way in or out.
    struct Job {
        Entity instance;

        /// Null once they are leaving.
        std::unique_ptr<Arrival> arrival;

        /// Whether they have been active, so that their scripts must hear of their end.
        bool haveRun = false;
        bool isHeld = false;
        bool hasFailed = false;

        /// Where the removal goes on.
        Entity cursor;
    };

    /// Until it is destroyed, since one that loses the policy must still get its members.
    void follow(Entity entity);
    void onDestroyed(Entity entity) override { states_.remove(entity); }

    /// Returns whether it has started any job.
    bool plan();
    bool isWanted(Entity instance, State state) const;
    float distanceTo(Entity instance) const;

    void work(Pace& pace);

    /// These two return whether the job is over.
    bool arrive(Job& job, Pace& pace);
    bool leave(Job& job, Pace& pace);

    /// False if none is left.
    bool removeOneMember(Job& job);

    bool isMemberOf(Entity entity, Entity instance) const;
    Entity firstMemberOf(Entity instance) const;
    std::vector<Entity> topMembersOf(Entity instance) const;
    void setState(Entity instance, State state);

    World& world_;
    Placements& placements_;
    ComponentId stream_;
    const EventType& streamedIn_;
    const EventType& streamedOut_;

    LiveArray<State> states_;
    std::list<Job> jobs_;
    std::vector<glm::vec3> eyes_;
    bool isSceneNew_ = true;
    Relay relay_;
};

} // namespace diorama

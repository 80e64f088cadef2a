#pragma once

#include "engine/stream/arrival.h"
#include "engine/stream/demand.h"
#include "engine/stream/departure.h"
#include "engine/world/live_array.h"
#include <list>

namespace diorama {

/// Builds the members of each streamed instance while they are wanted, and removes them afterwards.
class Streams final : public System, private TreeObserver {
public:
    explicit Streams(World& world);

    void step();

    /// Sends the events that are due. It runs once the frame's scripts have started.
    void announce();

    /// 0 without members, and 1 once they are active. Any other entity has 1.
    float progressOf(Entity entity) const;

    void onSceneBuilt() override;
    void onFilesChanged(const Names& paths) override;
    void advise(Diagnostics& out) const override;
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    enum class State : unsigned char {
        /// It has not been looked at yet.
        New,
        Out,
        Moving,
        In,

        /// It is not tried again until a file changes.
        Failed
    };

    struct Record {
        State state = State::New;

        /// What its scripts have last heard, and the frame in which the members that they heard of went.
        bool isAnnouncedIn = false;
        std::optional<std::uint64_t> leftIn;
    };

    /// An instance whose members are on their way. It has either an arrival or a departure.
    struct Job {
        Entity instance;
        std::unique_ptr<Arrival> arrival;
        std::optional<Departure> departure;
        State afterDeparture = State::Out;
    };

    /// Until it is destroyed, since one that loses the policy must still get its members.
    void follow(Entity entity);
    void onDestroyed(Entity entity) override { records_.remove(entity); }

    /// Does all that is wanted at least that much at once, with what is nested in it.
    void complete(Demand::Level least);

    /// Starts jobs: all that are wanted at least that much, and a few others.
    void plan(Demand::Level unlimited);

    /// These two return whether the job is over.
    bool advance(Job& job, Pace& pace);
    bool arrive(Job& job, Pace& pace);

    void setState(Entity instance, State state);

    World& world_;
    ComponentId stream_;
    const EventType& streamedIn_;
    const EventType& streamedOut_;

    Demand demand_;
    LiveArray<Record> records_;
    std::list<Job> jobs_;
    bool isWorking_ = false;
    Relay relay_;
};

} // namespace diorama

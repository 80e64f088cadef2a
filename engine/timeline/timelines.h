#pragma once

#include "engine/timeline/track.h"
#include "engine/world/relay.h"

namespace diorama {

/// Plays the live timelines.
class Timelines final : public System, private EventObserver {
public:
    explicit Timelines(World& world);

    void step();

    /// From where it is, or from its start if it is at its end. A speed below 0 goes backwards.
    void play(Entity entity, std::optional<float> speed);

    void check(Diagnostics& out) const override;

private:
    struct Player {
        /// Empty until it is first needed, and again after its tracks have changed.
        std::optional<std::vector<BoundTrack>> tracks;

        /// The time that it has shown last. A script may have set another since.
        std::optional<float> shown;

        /// The same without rounding, which would add up.
        double clock = 0;
        bool hasMoved = false;
    };

    void onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) override;
    std::vector<BoundTrack> bind(Entity entity);
    Diagnostic problemOf(Entity entity, std::size_t track, const std::string& cause) const;
    bool hasVisitor(Entity entity, const Timeline& timeline) const;
    void advance(Entity entity);
    void queueEvents(Entity entity, const Timeline& timeline, double from, double to, bool includesStart);

    World& world_;
    ComponentId timeline_;
    const EventType& enterEvent_;
    const EventType& exitEvent_;
    std::map<Entity, Player> players_;

    std::vector<Entity> turns_;

    /// Each trigger with each collider that is in it.
    std::set<std::pair<Entity, Entity>> overlaps_;

    /// With no name, a timeline has come to its end.
    std::vector<std::pair<Entity, std::optional<std::string>>> announcements_;
    Relay timelineRelay_;
    Relay tracksRelay_;
};

/// An init transform renews it whenever a timeline's tracks change.
struct TimelineTracks {};

} // namespace diorama

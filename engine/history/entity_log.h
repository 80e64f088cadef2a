#pragma once

#include "engine/history/series.h"

namespace diorama {

/// What has been written to one component, or to an entity itself.
struct PartLog {
    static constexpr ComponentId kEntityItself = UINT32_MAX;

    /// The series of an entity itself.
    enum Own : std::uint8_t { kActive, kName, kPolicies, kParent };

    /// Starts from what the World has now.
    PartLog(const World& world, Entity owner, ComponentId ofComponent);

    /// Notes what differs now, and gives the bytes that this took. With `onlyClocks`, it looks at plain
    /// numbers alone.
    std::size_t compare(const World& world, FrameNumber frame, const SharedCause& by,
                        bool onlyClocks = false);

    Entity entity;
    ComponentId component;

    /// A component has one for each field and then one for its flag. A list has one for all its items.
    std::vector<Series> series;

    /// Of the writes that have not been compared yet, if it `isPending`.
    SharedCause cause;
    bool isPending = false;

    /// Set if it may change unannounced.
    SharedCause runner;
};

/// What has happened to one entity. It is made at the first change.
struct EntityLog {
    static constexpr FrameNumber kNever = UINT32_MAX;

    struct State {
        FrameNumber frame = 0;
        KeptState kept;
    };

    bool existsAt(FrameNumber frame) const { return created <= frame && frame < destroyed; }

    /// Null if nothing has been written to it.
    PartLog* part(ComponentId component) const;

    void forgetBefore(FrameNumber frame);
    std::size_t bytes() const;

    std::vector<std::unique_ptr<PartLog>> parts;

    /// Those of its latest changes, which mostly come again.
    std::vector<SharedCause> recentCauses;

    Entity entity;
    std::string id;
    FrameNumber created = 0;
    FrameNumber destroyed = kNever;
    SharedCause creator;
    SharedCause destroyer;

    /// By the index of the system that has kept them.
    std::map<std::size_t, std::deque<State>> states;
};

/// Whether its values are worth keeping. Other derived data follows from the fields.
inline bool hasHistory(const ComponentType& type) {
    return !type.derived || (type.isFromPlugin() && !type.fields.empty());
}

} // namespace diorama

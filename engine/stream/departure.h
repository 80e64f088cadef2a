#pragma once

#include "engine/stream/pace.h"

namespace diorama {

/// The members that stand right below an instance.
std::vector<Entity> topMembersOf(const World& world, Entity instance);

/// Takes the members of one deferred instance out of a World: it stops them all at once, and then destroys
/// them over as many frames as it takes.
class Departure {
public:
    /// Those that were never active go as if they had never been there.
    enum class Members : bool { NeverActive, Active };

    Departure(World& world, Entity instance, Members members)
        : world_(world), instance_(instance), members_(members) {}

    /// Returns whether all are gone.
    bool advance(Pace& pace);

private:
    bool hold(Pace& pace);
    void removeOne();

    World& world_;
    Entity instance_;
    Members members_;

    /// The topmost that are left. Nothing until they are held.
    std::optional<std::vector<Entity>> left_;

    /// Where the search for the next leaf begins.
    Entity cursor_;
};

} // namespace diorama

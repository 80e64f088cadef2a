#pragma once

#include "engine/physics/simulation/impacts.h"

namespace diorama {

/// Moves the dynamic bodies that are awake, and lets those sleep that have come to rest.
class Dynamics {
public:
    explicit Dynamics(Space& space);

    const btVector3& gravity() const { return solver_.gravity(); }
    void setGravity(const btVector3& gravity) { solver_.setGravity(gravity); }

    /// It stays awake for a while. Any other kind of body is left alone.
    void wake(Body& body);
    void wakeIn(const Volume& box);
    void remove(const Body& body) { awake_.remove(body.entity); }

    /// `moving` has the other bodies that move in this step. Those that have been given sweeps are added.
    void step(std::vector<Body*>& moving, std::span<Link> links);

private:
    void gatherContacts(std::span<Link> links);

    /// Wakes what hangs on a body that is awake. False if there was none.
    bool wakeLinked(std::span<Link> links);
    void solveIslands();
    void solveIsland(std::span<Body* const> bodies, std::span<Contact> contacts,
                     std::span<Link* const> links);

    Space& space_;
    Solver solver_;
    Impacts impacts_;
    LiveArray<Body*> awake_;
    std::vector<Contact> contacts_;
    std::vector<Link*> links_;

    std::vector<Body*> sleepy_;
};

} // namespace diorama

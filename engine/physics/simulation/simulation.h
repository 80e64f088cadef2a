#pragma once

#include "engine/physics/simulation/dynamics.h"
#include "engine/physics/simulation/triggers.h"

namespace diorama {

/// The bodies, and what happens to them in a step. It knows nothing of the World, and calls no script.
class Simulation {
public:
    const Space& space() const { return space_; }

    /// The dynamic bodies and the characters.
    std::span<Body* const> driven() const { return driven_.records(); }

    void setGravity(const btVector3& gravity);
    void wake(Body& body) { dynamics_.wake(body); }

    /// Call it before a body is changed by anything but a step, and `admit` after.
    void disturb(const Body& body);
    void admit(Body& body);

    void remove(BodyPart& part);
    void remove(const Body& body);

    /// Has a body that physics does not move go to that pose.
    void moveKinematic(Body& body, const btTransform& pose, bool isInStep);

    /// Puts such bodies around one that was teleported where they belong, so that its floor is there at once.
    /// Their last move took `seconds`.
    void finishJumpsAround(const Body& body, double seconds);

    /// What was moved since the last call took that long to get there.
    void beginFrame(double seconds);

    /// Adds what touches. Kinematic bodies keep `reserve` seconds of their way for the steps to come.
    void step(double reserve, std::span<Link> links, std::vector<Touch>& touches);

private:
    void record(Body& body, double seconds);
    void teleport(Body& body, const btTransform& pose);
    void startKinematicSweeps(double reserve);
    void walkCharacters();
    void startMoving(Body& body, const Sweep& sweep);

    Space space_;
    Dynamics dynamics_{space_};
    Triggers triggers_{space_};
    LiveArray<Body*> driven_;
    LiveArray<Body*> kinematic_;
    LiveArray<Body*> characters_;

    /// Those that have sweeps in this step.
    std::vector<Body*> moving_;
};

} // namespace diorama

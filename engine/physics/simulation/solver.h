#pragma once

#include "engine/physics/simulation/contact_finder.h"
#include "engine/physics/simulation/link.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <deque>

namespace diorama {

/// Works out how bodies that touch go on, through Bullet's solver.
class Solver {
public:
    Solver();

    void setGravity(const btVector3& gravity) { gravity_ = gravity; }
    const btVector3& gravity() const { return gravity_; }

    /// Gives each body a sweep from that moment to the end of the step, and the velocity that it has by then.
    /// Every dynamic body of the contacts must be among them.
    void solve(std::span<Body* const> bodies, std::span<Contact> contacts, double time,
               std::span<Link* const> links = {});

private:
    void load(std::span<Body* const> bodies, std::span<const Contact> contacts, double time);
    void load(std::span<Link* const> links);
    btRigidBody& addKinematic(const btTransform& pose, const btVector3& velocity, const btVector3& spin);
    btRigidBody& addObject(const btTransform& pose, const btVector3& velocity, const btVector3& spin);
    btRigidBody& objectFor(const Body& body, double time);

    void bounce(std::span<Body* const> bodies, std::span<Contact> contacts);
    void press(std::span<Body* const> bodies, std::span<Contact> contacts);
    void run(std::span<Body* const> bodies);

    btVector3 gravity_{0, -9.81, 0};
    btSequentialImpulseConstraintSolver solver_;
    btContactSolverInfo info_;

    /// Bullet's copies of the bodies and contacts that are being solved. They are kept to be used again.
    std::deque<btRigidBody> objects_;
    std::deque<btPersistentManifold> manifolds_;
    std::vector<btCollisionObject*> usedObjects_;
    std::vector<btPersistentManifold*> usedManifolds_;
    std::vector<std::pair<const Body*, std::size_t>> indices_;
    std::deque<std::optional<btGeneric6DofSpring2Constraint>> constraints_;
    std::deque<btJointFeedback> feedback_;
    std::vector<btTypedConstraint*> usedConstraints_;
    btRigidBody ground_{0, nullptr, nullptr};

    /// Whether anything that scripts move takes part, which may add energy.
    bool isDriven_ = false;
};

} // namespace diorama

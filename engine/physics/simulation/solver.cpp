#include "engine/physics/simulation/solver.h"

#include <algorithm>

namespace diorama {
namespace {

/// Shapes may rest this deep in each other, so that they don't jitter.
constexpr double kSlop = 0.0002;

/// The part of an overlap that is undone in a step, and the deepest overlap that counts in full.
constexpr double kRecovery = 0.4;
constexpr double kDeepestPush = 0.1;

/// Without gravity, what meets more slowly than this does not bounce.
constexpr double kSlowestBounce = 0.01;

/// Lets gravity and drag act, exactly. Gives the mean velocity of a flight in which nothing else does.
btVector3 accelerate(Body& body, const btVector3& gravity, double seconds) {
    const double decay = body.drag * seconds;
    const double mean = decay > 1e-6 ? -std::expm1(-decay) / decay : 1;
    const double fall = decay > 1e-6 ? (1 - mean) / body.drag : seconds / 2;
    const btVector3 flight = body.velocity * mean + gravity * body.gravityScale * fall;

    body.pull = gravity * body.gravityScale * mean;
    body.velocity = body.velocity * std::exp(-decay) + body.pull * seconds;
    body.spin *= std::exp(-decay);
    return flight;
}

double closingSpeed(const btPersistentManifold& manifold, const btManifoldPoint& point) {
    const auto velocityOf = [&](const btCollisionObject* object) {
        return btRigidBody::upcast(object)->getVelocityInLocalPoint(point.m_positionWorldOnB -
                                                                    object->getWorldTransform().getOrigin());
    };
    return (velocityOf(manifold.getBody1()) - velocityOf(manifold.getBody0())).dot(point.m_normalWorldOnB);
}

} // namespace

Solver::Solver() {
    // With Bullet's own 10, a stack of ten boxes topples by itself.
    info_.m_numIterations = 40;
    info_.m_leastSquaresResidualThreshold = 1e-12;
    info_.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    info_.m_warmstartingFactor = 1;
    info_.m_restitutionVelocityThreshold = 0;

    // What has sunk into something is moved out of it, and not thrown.
    info_.m_splitImpulsePenetrationThreshold = 0;
    info_.m_erp2 = kRecovery;
    info_.m_splitImpulseTurnErp = 1;
}

void Solver::solve(std::span<Body* const> bodies, std::span<Contact> contacts, double time,
                   std::span<Link* const> links) {
    const double seconds = kPhysicsStep - time;
    info_.m_timeStep = seconds;
    const bool isFree = contacts.empty() && links.empty();
    if (!isFree) {
        load(bodies, contacts, time);
        load(links);
        bounce(bodies, contacts);
    }

    for (Body* body : bodies) {
        const btTransform pose = body->poseAt(time);
        const btVector3 flight = accelerate(*body, gravity_, seconds);
        body->sweeps.push_back({pose, flight, body->spin, time});
    }
    if (isFree) {
        return;
    }

    press(bodies, contacts);
    const auto takeSolution = [](Body* body) {
        if (body != nullptr && body->isDynamic()) {
            body->sweeps.back().velocity = body->velocity;
            body->sweeps.back().spin = body->spin;
        }
    };
    for (const Contact& contact : contacts) {
        if (std::ranges::any_of(contact.points,
                                [](const ContactPoint& point) { return point.impulse > 0; })) {
            takeSolution(contact.first->body);
            takeSolution(contact.second->body);
        }
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
        takeSolution(links[i]->body);
        takeSolution(links[i]->other);
        links[i]->load = feedback_[i].m_appliedForceBodyB.length();
    }

    // The way out of an overlap joins the sweep, so that it cannot lead through anything else.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Sweep& sweep = bodies[i]->sweeps.back();
        const Sweep push = Sweep::between(sweep.pose, objects_[i].getWorldTransform(), seconds);
        sweep.velocity += push.velocity;
        sweep.spin += push.spin;
    }
}

void Solver::load(std::span<Body* const> bodies, std::span<const Contact> contacts, double time) {
    usedObjects_.clear();
    indices_.clear();
    isDriven_ = false;
    for (const Body* body : bodies) {
        indices_.emplace_back(body, usedObjects_.size());
        btRigidBody& object = addObject(body->poseAt(time), body->velocity, body->spin);
        object.setCollisionFlags(0);
        object.setMassProps(body->mass, body->inertia);
        object.updateInertiaTensor();
    }
    std::ranges::sort(indices_);

    usedManifolds_.clear();
    manifolds_.resize(std::max(manifolds_.size(), contacts.size()));
    for (const Contact& contact : contacts) {
        btPersistentManifold& manifold = *usedManifolds_.emplace_back(&manifolds_[usedManifolds_.size()]);
        const btRigidBody& first = objectFor(*contact.first->body, time);
        manifold.setBodies(&first, &objectFor(*contact.second->body, time));
        manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
        manifold.setNumContacts(static_cast<int>(contact.points.size()));

        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            btManifoldPoint& point = manifold.getContactPoint(i);
            point = btManifoldPoint(zeroVector(), zeroVector(), contact.normal, 0);

            // One point for both bodies keeps their angular momentum. A ball rolls on its own surface.
            point.m_positionWorldOnB =
                contact.points[i].position + contact.normal * contact.points[i].distance;
            point.m_positionWorldOnA = point.m_positionWorldOnB;
            point.m_combinedFriction = contact.first->body->friction * contact.second->body->friction;
        }
    }
}

void Solver::load(std::span<Link* const> links) {
    usedConstraints_.clear();
    constraints_.resize(std::max(constraints_.size(), links.size()));
    feedback_.resize(constraints_.size());

    for (const Link* link : links) {
        const std::size_t index = usedConstraints_.size();
        btRigidBody& other = link->other != nullptr
                                 ? objectFor(*link->other, 0)
                                 : addKinematic(link->otherFrame, link->velocity, link->spin);
        auto& constraint = constraints_[index].emplace(
            other, objectFor(*link->body, 0),
            link->other != nullptr ? link->otherFrame : btTransform::getIdentity(), link->frame);
        configure(constraint, *link, gravity_);
        constraint.setJointFeedback(&feedback_[index]);
        usedConstraints_.push_back(&constraint);

        // Motors and springs add energy, and so does pulling a joint back together.
        isDriven_ = true;
    }
}

btRigidBody& Solver::addObject(const btTransform& pose, const btVector3& velocity, const btVector3& spin) {
    if (usedObjects_.size() == objects_.size()) {
        // Bullet's gyroscopic forces would wear a spin down.
        objects_.emplace_back(0, nullptr, nullptr).setFlags(0);
    }

    btRigidBody& object = objects_[usedObjects_.size()];
    usedObjects_.push_back(&object);
    object.setWorldTransform(pose);
    object.setLinearVelocity(velocity);
    object.setAngularVelocity(spin);
    return object;
}

btRigidBody& Solver::objectFor(const Body& body, double time) {
    if (body.isDynamic()) {
        return objects_[std::ranges::lower_bound(indices_, std::pair(&body, std::size_t{0}))->second];
    }

    const Sweep sweep = body.sweepAt(time);
    if (sweep.isStill()) {
        return ground_;
    }

    return addKinematic(sweep.poseAt(time), sweep.velocity, sweep.spin);
}

btRigidBody& Solver::addKinematic(const btTransform& pose, const btVector3& velocity, const btVector3& spin) {
    isDriven_ = true;
    btRigidBody& object = addObject(pose, velocity, spin);
    object.setMassProps(0, zeroVector());
    object.updateInertiaTensor();
    object.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    return object;
}

void Solver::bounce(std::span<Body* const> bodies, std::span<Contact> contacts) {
    bool bounces = false;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        Contact& contact = contacts[i];
        const Body& body = *contact.first->body;
        const double restitution = body.bounce * contact.second->body->bounce;

        // What gravity adds in two steps is resting, and no impact.
        const double slowest =
            kSlowestBounce + 2 * kPhysicsStep * std::abs(gravity_.dot(contact.normal) * body.gravityScale);

        for (int j = 0; j < manifolds_[i].getNumContacts(); ++j) {
            btManifoldPoint& point = manifolds_[i].getContactPoint(j);
            const double gap = std::max(contact.points[j].distance, 0.0);
            const double speed = closingSpeed(manifolds_[i], point);
            const bool hits = restitution > 0 && speed > slowest && speed * info_.m_timeStep >= gap;

            point.setDistance(hits ? 0 : gap);
            point.m_combinedRestitution = hits ? restitution : 0;
            contact.hasBounced |= hits;
        }
        bounces |= contact.hasBounced;
    }

    if (bounces) {
        run(bodies);
    }
}

void Solver::press(std::span<Body* const> bodies, std::span<Contact> contacts) {
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        for (int j = 0; j < manifolds_[i].getNumContacts(); ++j) {
            btManifoldPoint& point = manifolds_[i].getContactPoint(j);
            const ContactPoint& found = contacts[i].points[j];

            // What leaves by itself needs no push, which would lift it higher at each bounce.
            const double leaving =
                std::max(-closingSpeed(manifolds_[i], point), 0.0) * kPhysicsStep / kRecovery;
            point.setDistance(found.distance > 0
                                  ? found.distance
                                  : std::clamp(found.distance + kSlop + leaving, -kDeepestPush, 0.0));
            point.m_combinedRestitution = 0;
            point.m_appliedImpulse = found.impulse;
        }
    }

    run(bodies);

    for (std::size_t i = 0; i < contacts.size(); ++i) {
        for (int j = 0; j < manifolds_[i].getNumContacts(); ++j) {
            contacts[i].points[j].impulse = manifolds_[i].getContactPoint(j).m_appliedImpulse;
        }
    }
}

void Solver::run(std::span<Body* const> bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        objects_[i].setLinearVelocity(bodies[i]->velocity);
        objects_[i].setAngularVelocity(bodies[i]->spin);
    }
    solver_.solveGroup(usedObjects_.data(), static_cast<int>(usedObjects_.size()), usedManifolds_.data(),
                       static_cast<int>(usedManifolds_.size()), usedConstraints_.data(),
                       static_cast<int>(usedConstraints_.size()), info_, nullptr, nullptr);

    // With a share s of the impulses, the energy changes by s * (s * change / 2 - work). Bounce with friction
    // can make that positive, and so can a solution that has not converged.
    double work = 0;
    double change = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = *bodies[i];
        const btMatrix3x3& axes = objects_[i].getWorldTransform().getBasis();
        const btVector3 linear = objects_[i].getLinearVelocity() - body.velocity;
        const btVector3 angular = (objects_[i].getAngularVelocity() - body.spin) * axes;
        work -= body.mass * linear.dot(body.velocity) + (angular * body.inertia).dot(body.spin * axes);
        change += body.mass * linear.length2() + (angular * body.inertia).dot(angular);
    }

    const double share = isDriven_ || change == 0 ? 1 : std::clamp(2 * work / change, 0.0, 1.0);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i]->velocity = bodies[i]->velocity.lerp(objects_[i].getLinearVelocity(), share);
        bodies[i]->spin = bodies[i]->spin.lerp(objects_[i].getAngularVelocity(), share);
    }
}

} // namespace diorama

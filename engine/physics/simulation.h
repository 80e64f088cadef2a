#pragma once

#include "engine/physics/body.h"
#include "engine/physics/physics.h"

namespace diorama {

/// Bullet's world. It calls no script.
class Simulation final : private btOverlapFilterCallback {
public:
    explicit Simulation(const World& world);

    btDiscreteDynamicsWorld& bullet() { return bullet_; }

    /// Whether two bodies notice each other at all.
    bool meet(const Body& a, const Body& b) const;

    /// Both wake whatever it touches, since two that sleep never look at each other.
    void add(Body& body);
    void remove(Body& body);

    /// Adds what touches afterwards.
    void step(float seconds, std::vector<Touch>& touches);

    /// `way` is the whole ray, from its origin to its end.
    std::optional<RayHit> raycast(const glm::vec3& origin, const glm::vec3& way,
                                  const std::function<bool(const Body&)>& counts);

private:
    void wakeAround(const Body& body);
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;

    const World& world_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld bullet_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

} // namespace diorama

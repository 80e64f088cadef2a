#include "engine/physics/simulation.h"

namespace diorama {
namespace {

/// Solids that are this close count as touching, so that one at rest does not flicker between Enter and Exit.
constexpr float kTouchingGap = 0.01f;

class FilteredRay final : public btCollisionWorld::ClosestRayResultCallback {
public:
    FilteredRay(const btVector3& from, const btVector3& to, const std::function<bool(const Body&)>& counts)
        : ClosestRayResultCallback(from, to), counts_(counts) {}

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return counts_(Body::of(*static_cast<btCollisionObject*>(proxy->m_clientObject)));
    }

private:
    const std::function<bool(const Body&)>& counts_;
};

} // namespace

Simulation::Simulation(const World& world) : world_(world) {
    bullet_.getPairCache()->setOverlapFilterCallback(this);
    bullet_.setForceUpdateAllAabbs(false);
    bullet_.getDispatchInfo().m_deterministicOverlappingPairs = true;

    // With Bullet's own 10, a stack of ten boxes topples by itself.
    bullet_.getSolverInfo().m_numIterations = 40;

    // Otherwise what has sunk into something is thrown out of it.
    bullet_.getSolverInfo().m_splitImpulsePenetrationThreshold = -0.002f;
}

bool Simulation::meet(const Body& a, const Body& b) const {
    const auto ignores = [](const Body& one, const Body& other) {
        return std::ranges::count(one.ignoredLayers, other.layer) > 0;
    };

    // A collider that rides on a body would push that body along for ever.
    const auto ridesOn = [&](const Body& part, const Body& whole) {
        return whole.isMovedByPhysics() && !part.isMovedByPhysics() &&
               world_.isWithin(part.entity, whole.entity);
    };

    return &a != &b && !ignores(a, b) && !ignores(b, a) && !ridesOn(a, b) && !ridesOn(b, a);
}

void Simulation::add(Body& body) {
    body.object->setUserPointer(&body);
    bullet_.addRigidBody(body.object.get());
    wakeAround(body);
}

void Simulation::remove(Body& body) {
    if (body.object) {
        wakeAround(body);
        bullet_.removeRigidBody(body.object.get());
        body.object.reset();
    }
}

void Simulation::wakeAround(const Body& body) {

    struct Waker final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } waker;

    const btBroadphaseProxy& own = *body.object->getBroadphaseHandle();
    broadphase_.aabbTest(own.m_aabbMin, own.m_aabbMax, waker);
}

void Simulation::step(float seconds, std::vector<Touch>& touches) {
    bullet_.stepSimulation(seconds, 0);

    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
        const Body& first = Body::of(*manifold.getBody0());
        const Body& second = Body::of(*manifold.getBody1());
        const bool isTrigger = first.isTrigger || second.isTrigger;

        for (int j = 0; j < manifold.getNumContacts(); ++j) {
            const btManifoldPoint& point = manifold.getContactPoint(j);
            if (point.getDistance() <= (isTrigger ? 0 : kTouchingGap) ||
                (!isTrigger && point.getAppliedImpulse() > 0)) {
                touches.push_back({first.entity, second.entity, isTrigger,
                                   fromBullet(point.getPositionWorldOnB()),
                                   fromBullet(point.m_normalWorldOnB)});
                break;
            }
        }
    }
}

std::optional<RayHit> Simulation::raycast(const glm::vec3& origin, const glm::vec3& way,
                                          const std::function<bool(const Body&)>& counts) {
    FilteredRay ray(toBullet(origin), toBullet(origin + way), counts);
    bullet_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    if (!ray.hasHit()) {
        return std::nullopt;
    }

    // Bullet leaves a mesh's scale out of the normal.
    const Body& body = Body::of(*ray.m_collisionObject);
    const btMatrix3x3& axes = body.object->getWorldTransform().getBasis();
    const btVector3 normal = body.shape->isConcave()
                                 ? axes * (ray.m_hitNormalWorld * axes / body.shape->getLocalScaling())
                                 : ray.m_hitNormalWorld;
    return RayHit{body.entity, fromBullet(ray.m_hitPointWorld), glm::normalize(fromBullet(normal)),
                  glm::length(way) * ray.m_closestHitFraction};
}

bool Simulation::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
    const Body& first = Body::of(*static_cast<btCollisionObject*>(a->m_clientObject));
    const Body& second = Body::of(*static_cast<btCollisionObject*>(b->m_clientObject));
    const auto either = [&](Body::Kind kind) { return first.kind == kind || second.kind == kind; };

    // A character finds solids by itself. Two triggers never notice each other.
    const bool bothStatic = first.kind == Body::Kind::Static && second.kind == Body::Kind::Static;
    const bool matters = first.isTrigger || second.isTrigger
                             ? first.isTrigger != second.isTrigger && !bothStatic
                             : either(Body::Kind::Dynamic);
    return matters && meet(first, second);
}

} // namespace diorama

#pragma once

#include "engine/physics/contacts.h"
#include "engine/physics/shape_cache.h"
#include "engine/spatial/shapes.h"
#include "engine/world/relay.h"

#include <set>

namespace diorama {

class Bodies;
struct Body;

struct RayHit {
    Entity entity;
    glm::vec3 point;
    glm::vec3 normal;
    float distance;
};

/// Steps the bodies at a fixed rate, and tells scripts what touches.
class Physics final : public System {
public:
    static constexpr double kStep = 1.0 / 60;

    explicit Physics(World& world);
    ~Physics() override;

    void step();

    /// The nearest solid collider. With `layers`, only those in one of them count.
    std::optional<RayHit> raycast(const Ray& ray, float reach, std::string_view layers = {});

    /// The nearest collider that takes the pointer, be it a trigger.
    std::optional<RayHit> pointAt(const Ray& ray, float reach);

    /// Null unless its collider is live, in a World that plays.
    Body* bodyOf(Entity entity);
    void setGravity(const glm::vec3& gravity);

    /// For how long a force that is applied now acts: one step within onPhysicsUpdate, and otherwise one
    /// frame.
    double forceSeconds() const { return isStepping_ ? kStep : world_.frameSeconds(); }

    void onSceneEnded() override { ahead_ = 0; }
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    /// Made on first use, since Bullet sets megabytes aside.
    Bodies& bodies();

    std::optional<RayHit> nearest(const Ray& ray, float reach,
                                  const std::function<bool(const Body&)>& counts);
    void add(Entity entity);
    void remove(Entity entity);
    Relay::Hooks outdating();
    void noteLayer(Entity entity);

    World& world_;
    const EventType& updateEvent_;
    ShapeCache shapes_;
    std::unique_ptr<Bodies> bodies_;
    Contacts contacts_;
    std::vector<Touch> touches_;

    /// Those that any collider has had so far, live or not, and those that a ray was warned about.
    std::set<std::string> knownLayers_;

    /// How many seconds the simulation is ahead of the World's time. It is less than a step.
    double ahead_ = 0;
    bool wasBetweenSteps_ = false;
    bool isStepping_ = false;

    Relay colliderRelay_;
    Relay shapeRelay_;
    Relay rigidbodyRelay_;
    Relay characterRelay_;
};

} // namespace diorama

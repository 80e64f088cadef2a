#pragma once

#include "engine/spatial/shapes.h"
#include "engine/world/relay.h"

#include "engine/physics/components.h"
#include "engine/physics/touch.h"
#include <set>

namespace diorama {

class Bodies;
class Contacts;
class Joints;
class ShapeCache;
struct Body;

struct RayHit {
    Entity entity;
    glm::vec3 point;
    glm::vec3 normal;
    float distance;
};

/// Steps the bodies at a fixed rate, and tells scripts what touches.
class Physics final : public System, private TreeObserver {
public:
    static constexpr double kStep = kPhysicsStep;

    explicit Physics(World& world);
    ~Physics() override;

    void step();

    /// Takes in what scripts have moved since the step.
    void catchUp();

    /// The nearest solid collider. With `layers`, only those in one of them count. With a `radius`, a sphere
    /// is cast. What it starts in is passed over.
    std::optional<RayHit> raycast(const Ray& ray, float reach, std::string_view layers = {},
                                  float radius = 0);

    /// The nearest collider that takes the pointer, be it a trigger.
    std::optional<RayHit> pointAt(const Ray& ray, float reach);

    /// The colliders that a box, a sphere or a capsule overlaps, nearest first. A trigger counts only if its
    /// layer is among `layers`.
    std::vector<Entity> overlap(const Shape& shape, const glm::mat4& matrix, std::string_view layers = {});

    /// For an entity with a rigid body or a character. It has no parts while it is switched off. Null in a
    /// World that does not play.
    Body* bodyOf(Entity entity);
    void wake(Body& body);
    void setGravity(const glm::vec3& gravity);

    /// For how long a force that is applied now acts: one step within onPhysicsUpdate, and otherwise one
    /// frame.
    double forceSeconds() const { return isStepping_ ? kStep : world_.frameSeconds(); }

    /// Live or not.
    const std::set<Entity>& triggers() const { return triggers_; }

    void onSceneEnded() override { ahead_ = 0; }
    void check(Diagnostics& out) const override;
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    /// Made on first use.
    Bodies& bodies();

    void takeStep(double reserve);
    void setStepping(bool isStepping);

    /// How long a body that scripts move must trail them, if it is to know its way through this frame's
    /// steps.
    double trailingSeconds(double frameSeconds);

    Names layersAskedFor(std::string_view list);
    void noteCollider(Entity entity);
    void noteShape(Entity entity);
    void noteSolidMesh(Entity entity);
    void dropSolidMesh(Entity entity);
    void dropCollider(Entity entity);
    void outdateCollider(Entity entity);
    void removeCollider(Entity entity);
    Relay::Hook passingTo(void (Bodies::*method)(Entity));
    Relay::Hooks hooksFor(void (Bodies::*outdate)(Entity), void (Bodies::*remove)(Entity));
    void onReparented(Entity entity) override;

    World& world_;
    const EventType& updateEvent_;
    std::unique_ptr<ShapeCache> shapes_;
    std::unique_ptr<Bodies> bodies_;
    std::unique_ptr<Contacts> contacts_;
    std::unique_ptr<Joints> joints_;
    std::vector<Touch> touches_;

    /// Those that any collider has had so far, live or not, and those that a query was warned about.
    std::set<std::string> knownLayers_;

    /// The hull and mesh colliders, live or not, that depend on meshes below them.
    std::set<Entity> meshGroups_;
    std::set<Entity> triggers_;

    /// How many seconds the simulation is ahead of the World's time. It is less than a step.
    double ahead_ = 0;
    double lastFrameSeconds_ = 0;
    std::array<double, 64> recentTrailing_{};
    bool wasBetweenSteps_ = false;
    bool isStepping_ = false;

    Relay colliderRelay_;
    Relay shapeRelay_;
    Relay solidRelay_;

    /// From the first collider that fits the meshes below it. Until then, switching a mesh costs nothing
    /// here.
    std::optional<Relay> modelRelay_;

    Relay rigidbodyRelay_;
    Relay characterRelay_;
};

} // namespace diorama

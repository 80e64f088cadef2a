#include "engine/physics/physics.h"

#include "engine/physics/bodies.h"
#include "engine/physics/contacts.h"
#include "engine/physics/joints.h"
#include "engine/physics/queries.h"
#include "engine/physics/shape_guides.h"
#include "engine/schema/near_miss.h"

namespace diorama {
namespace {

/// Time beyond this in one frame is dropped, or a slow frame would cause a slower one.
constexpr double kMostSecondsPerFrame = 1;

/// Rounding must not add a step to a frame that is just one long.
constexpr double kClockTolerance = 1e-6;

constexpr Color kSolidColor{{0.5f, 0.95f, 0.45f, 1}};
constexpr Color kTriggerColor{{0.4f, 0.75f, 1, 1}};

} // namespace

Physics::Physics(World& world)
    : world_(world), updateEvent_(*world.schema().events.find("onPhysicsUpdate")),
      shapes_(std::make_unique<ShapeCache>()), contacts_(std::make_unique<Contacts>(world)),
      joints_(std::make_unique<Joints>(world)),
      colliderRelay_(world, world.schema().idOf<Collider>(),
                     {.added = [this](Entity entity) { noteCollider(entity); },
                      .changed = [this](Entity entity) { noteCollider(entity); },
                      .live = [this](Entity entity) { outdateCollider(entity); },
                      .notLive = [this](Entity entity) { removeCollider(entity); },
                      .removed = [this](Entity entity) { dropCollider(entity); }}),
      shapeRelay_(world, world.schema().idOf<Shape>(),
                  {.added = [this](Entity entity) { noteShape(entity); },
                   .changed = [this](Entity entity) { noteShape(entity); },
                   .removed =
                       [this](Entity entity) {
                           noteShape(entity);
                           meshGroups_.erase(entity);
                       }}),
      solidRelay_(world, world.schema().idOf<SolidMesh>(),
                  {.live = [this](Entity entity) { noteSolidMesh(entity); },
                   .notLive = [this](Entity entity) { dropSolidMesh(entity); }}),
      rigidbodyRelay_(world, world.schema().idOf<Rigidbody>(),
                      hooksFor(&Bodies::outdateBody, &Bodies::removeBody)),
      characterRelay_(world, world.schema().idOf<CharacterController>(),
                      hooksFor(&Bodies::outdateBody, &Bodies::removeBody)) {
    world.observeTree(*this);
}

Physics::~Physics() = default;

void Physics::step() {
    world_.runDeferred();
    const double seconds = std::min(world_.frameSeconds(), kMostSecondsPerFrame);
    const double trailing = trailingSeconds(seconds);
    if (bodies_) {
        bodies_->catchUp();
        bodies_->simulation().beginFrame(lastFrameSeconds_);
    }
    lastFrameSeconds_ = seconds;

    for (ahead_ -= seconds; ahead_ < -kClockTolerance; ahead_ += kStep) {
        const double doneOfFrame = seconds + ahead_ + kStep;
        takeStep(trailing - doneOfFrame);
    }

    // Between two steps, entities are shown where they were at the frame's own time.
    const bool isBetweenSteps = ahead_ > kClockTolerance;
    if (bodies_ && (isBetweenSteps || wasBetweenSteps_)) {
        bodies_->placeEntities(isBetweenSteps ? 1 - ahead_ / kStep : 1);
    }
    wasBetweenSteps_ = isBetweenSteps;
}

void Physics::catchUp() {
    world_.runDeferred();
    if (bodies_) {
        bodies_->catchUp();
    }
}

std::optional<RayHit> Physics::raycast(const Ray& ray, float reach, std::string_view layers, float radius) {
    const Names wanted = layersAskedFor(layers);
    catchUp();
    const auto counts = [&](const BodyPart& part) {
        return !part.isTrigger && (wanted.empty() || std::ranges::count(wanted, part.layer) > 0);
    };
    return bodies_ ? castSphere(bodies_->simulation().space(), ray, reach, radius, counts) : std::nullopt;
}

std::optional<RayHit> Physics::pointAt(const Ray& ray, float reach) {
    catchUp();
    return bodies_ ? castSphere(bodies_->simulation().space(), ray, reach, 0, &BodyPart::takesPointer)
                   : std::nullopt;
}

std::vector<Entity> Physics::overlap(const Shape& shape, const glm::mat4& matrix, std::string_view layers) {
    const Names wanted = layersAskedFor(layers);
    if (!bodies_) {
        return {};
    }

    bodies_->catchUp();
    return overlapping(
        bodies_->simulation().space(), *shapes_->make(shape, matrix).convex(), [&](const BodyPart& part) {
            return wanted.empty() ? !part.isTrigger : std::ranges::count(wanted, part.layer) > 0;
        });
}

Body* Physics::bodyOf(Entity entity) {
    return world_.services().plays && world_.valid(entity) ? &bodies().bodyOf(entity) : nullptr;
}

void Physics::wake(Body& body) {
    if (!body.parts.empty()) {
        bodies().simulation().wake(body);
    }
}

void Physics::setGravity(const glm::vec3& gravity) {
    bodies().simulation().setGravity(toBullet(gravity));
}

void Physics::check(Diagnostics& out) const {
    joints_->check(out);
    for (const Entity entity : meshGroups_) {
        if (std::optional<Diagnostic> error = lackOfMeshes(world_, entity)) {
            out.push_back(std::move(*error));
        }
    }
}

void Physics::addGuides(Entity entity, std::vector<Guide>& out) {
    const auto* collider = liveComponent<Collider>(world_, entity);
    if (collider != nullptr && world_.get<Shape>(entity) != nullptr) {
        addColliderGuides(world_, entity, collider->trigger ? kTriggerColor : kSolidColor, *shapes_, out);
    }
}

Bodies& Physics::bodies() {
    if (!bodies_) {
        bodies_ = std::make_unique<Bodies>(world_, *shapes_);
        bodies_->setStepping(isStepping_);
    }
    return *bodies_;
}

void Physics::takeStep(double reserve) {
    // Scripts see the same poses in a step, whatever the frame rate.
    if (bodies_ && std::exchange(wasBetweenSteps_, false)) {
        bodies_->placeEntities(1);
    }

    setStepping(true);
    world_.emit({}, updateEvent_, std::array<Datum, 1>{kStep});
    world_.runDeferred();
    if (bodies_) {
        touches_.clear();
        bodies_->step(reserve, joints_->linksFor(*bodies_), touches_);
        joints_->finishStep();
        contacts_->update(touches_, [this](Entity entity) { return bodies_->hasCollider(entity); });
    }
    setStepping(false);
}

void Physics::setStepping(bool isStepping) {
    isStepping_ = isStepping;
    if (bodies_) {
        bodies_->setStepping(isStepping);
    }
}

double Physics::trailingSeconds(double frameSeconds) {
    const bool endsWithAStep =
        std::abs(ahead_) + std::abs(std::remainder(frameSeconds, kStep)) < 2 * kClockTolerance;
    const double needed = frameSeconds + (endsWithAStep ? 0 : kStep);
    recentTrailing_.at(world_.frame() % recentTrailing_.size()) = needed;
    // A path is guessed through a hitch, so the two longest frames don't count once they are over.
    auto longest = recentTrailing_;
    std::ranges::nth_element(longest, longest.begin() + 2, std::greater());
    return std::max(longest[2], needed);
}

Names Physics::layersAskedFor(std::string_view list) {
    // What is yet to be derived may be solid, and bring a layer.
    world_.runDeferred();
    Names layers = layersIn(list);
    for (const std::string& layer : layers) {
        if (!knownLayers_.contains(layer)) {
            world_.warnCaller(
                fmt::format("a query looks for the layer '{}', which no collider has had", layer),
                didYouMean(layer, knownLayers_));
            knownLayers_.insert(layer);
        }
    }
    return layers;
}

void Physics::noteCollider(Entity entity) {
    triggers_.erase(entity);
    if (const auto* collider = world_.get<Collider>(entity)) {
        knownLayers_.insert(collider->layer);
        if (collider->trigger) {
            triggers_.insert(entity);
        }
    }
    if (bodies_) {
        bodies_->outdateMember(entity);
    }

    // A collider takes the place of a solid mesh, even while it is disabled.
    if (world_.get<SolidMesh>(entity) != nullptr && !world_.live(entity, world_.schema().idOf<Collider>())) {
        removeCollider(entity);
    }
    outdateCollider(entity);
}

void Physics::dropCollider(Entity entity) {
    triggers_.erase(entity);
    if (bodies_) {
        bodies_->outdateMember(entity);
    }
    if (world_.get<SolidMesh>(entity) != nullptr) {
        world_.defer([this, entity] { noteSolidMesh(entity); });
    }
}

void Physics::noteSolidMesh(Entity entity) {
    if (world_.services().plays && solidMeshOf(world_, entity) != nullptr) {
        knownLayers_.insert(Collider().layer);
        bodies().outdateCollider(entity);
    }
}

void Physics::dropSolidMesh(Entity entity) {
    if (world_.get<Collider>(entity) == nullptr) {
        removeCollider(entity);
    }
}

void Physics::noteShape(Entity entity) {
    const auto* shape = world_.get<Shape>(entity);
    if (shape != nullptr && needsMeshesBelow(*shape)) {
        meshGroups_.insert(entity);
    }
    if (shape != nullptr && shape->fitsGroup && !modelRelay_) {
        modelRelay_.emplace(world_, world_.schema().idOf<LoadedModel>(),
                            hooksFor(&Bodies::outdateMember, &Bodies::outdateMember));
    }
    outdateCollider(entity);
}

void Physics::outdateCollider(Entity entity) {
    if (world_.services().plays && world_.live(entity, world_.schema().idOf<Collider>())) {
        bodies().outdateCollider(entity);
    }
}

void Physics::removeCollider(Entity entity) {
    if (bodies_) {
        bodies_->removeCollider(entity);
        contacts_->endAll(entity);
    }
}

Relay::Hook Physics::passingTo(void (Bodies::*method)(Entity)) {
    return [this, method](Entity entity) {
        if (bodies_) {
            ((*bodies_).*method)(entity);
        }
    };
}

Relay::Hooks Physics::hooksFor(void (Bodies::*outdate)(Entity), void (Bodies::*remove)(Entity)) {
    const Relay::Hook hook = passingTo(outdate);
    return {.added = hook, .changed = hook, .live = hook, .notLive = hook, .removed = passingTo(remove)};
}

void Physics::onReparented(Entity entity) {
    if (bodies_) {
        bodies_->outdateMember(entity);
    }
}

} // namespace diorama

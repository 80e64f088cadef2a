#include "engine/physics/physics.h"

#include "engine/physics/bodies.h"
#include "engine/physics/shape_guides.h"
#include "engine/schema/near_miss.h"

namespace diorama {
namespace {

/// Time beyond this in one frame is dropped, or a slow frame would cause a slower one.
constexpr double kMostSecondsPerFrame = 1;

constexpr Color kSolidColor{{0.5f, 0.95f, 0.45f, 1}};
constexpr Color kTriggerColor{{0.4f, 0.75f, 1, 1}};

} // namespace

Physics::Physics(World& world)
    : world_(world), updateEvent_(*world.schema().events.find("onPhysicsUpdate")), contacts_(world),
      colliderRelay_(world, world.schema().idOf<Collider>(),
                     {.added = [this](Entity entity) { noteLayer(entity); },
                      .changed = [this](Entity entity) { noteLayer(entity); },
                      .live = [this](Entity entity) { add(entity); },
                      .notLive = [this](Entity entity) { remove(entity); }}),
      shapeRelay_(world, world.schema().idOf<Shape>(), outdating()),
      rigidbodyRelay_(world, world.schema().idOf<Rigidbody>(), outdating()),
      characterRelay_(world, world.schema().idOf<CharacterController>(), outdating()) {}

Physics::~Physics() = default;

void Physics::step() {
    // Rounding must not add a step to a frame that is just one long.
    constexpr double kTolerance = 1e-6;

    for (ahead_ -= std::min(world_.frameSeconds(), kMostSecondsPerFrame); ahead_ < -kTolerance;
         ahead_ += kStep) {
        isStepping_ = true;
        world_.emit({}, updateEvent_, std::array<Datum, 1>{kStep});

        if (bodies_) {
            touches_.clear();
            bodies_->step(static_cast<float>(kStep), touches_);
            bodies_->placeEntities(1);
            contacts_.update(touches_, [this](Entity entity) { return bodies_->contains(entity); });
        }
        isStepping_ = false;
    }

    // Between two steps, entities are shown where they were at the frame's own time.
    if (bodies_ && (ahead_ > kTolerance || wasBetweenSteps_)) {
        bodies_->placeEntities(ahead_ > kTolerance ? static_cast<float>(1 - ahead_ / kStep) : 1);
    }
    wasBetweenSteps_ = ahead_ > kTolerance;
}

std::optional<RayHit> Physics::raycast(const Ray& ray, float reach, std::string_view layers) {
    const Names wanted = layersIn(layers);
    for (const std::string& layer : wanted) {
        if (!knownLayers_.contains(layer)) {
            world_.warnCaller(fmt::format("a ray looks for the layer '{}', which no collider has had", layer),
                              didYouMean(layer, knownLayers_));
            knownLayers_.insert(layer);
        }
    }

    return nearest(ray, reach, [&](const Body& body) {
        return !body.isTrigger && (wanted.empty() || std::ranges::count(wanted, body.layer) > 0);
    });
}

std::optional<RayHit> Physics::pointAt(const Ray& ray, float reach) {
    return nearest(ray, reach, [](const Body& body) { return body.takesPointer; });
}

std::optional<RayHit> Physics::nearest(const Ray& ray, float reach,
                                       const std::function<bool(const Body&)>& counts) {
    if (!bodies_) {
        return std::nullopt;
    }

    bodies_->catchUp();
    return bodies_->simulation().raycast(ray.origin, ray.direction * reach, counts);
}

Body* Physics::bodyOf(Entity entity) {
    return bodies_ ? bodies_->find(entity) : nullptr;
}

void Physics::setGravity(const glm::vec3& gravity) {
    bodies().setGravity(gravity);
}

void Physics::addGuides(Entity entity, std::vector<Guide>& out) {
    if (const auto* shape = world_.get<Shape>(entity);
        shape != nullptr && world_.live(entity, world_.schema().idOf<Collider>())) {
        addShapeGuides(*shape, worldMatrixOf(world_, entity),
                       world_.get<Collider>(entity)->trigger ? kTriggerColor : kSolidColor, shapes_, out);
    }
}

Bodies& Physics::bodies() {
    if (!bodies_) {
        bodies_ = std::make_unique<Bodies>(world_, shapes_);
    }
    return *bodies_;
}

void Physics::noteLayer(Entity entity) {
    if (const auto* collider = world_.get<Collider>(entity)) {
        knownLayers_.insert(collider->layer);
    }
}

void Physics::add(Entity entity) {
    if (world_.services().plays) {
        bodies().add(entity);
    }
}

void Physics::remove(Entity entity) {
    if (bodies_) {
        bodies_->remove(entity);
        contacts_.part(entity);
    }
}

Relay::Hooks Physics::outdating() {
    const Relay::Hook outdate = [this](Entity entity) {
        if (bodies_) {
            bodies_->outdate(entity);
        }
    };
    return {outdate, outdate, outdate, outdate, outdate};
}

} // namespace diorama

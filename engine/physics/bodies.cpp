#include "engine/physics/bodies.h"

#include "engine/physics/walking.h"
#include "engine/spatial/transform.h"

#include <random>

namespace diorama {
namespace {

/// Bullet gives up on a body that is further out, and says so on standard output.
constexpr float kFurthestBody = 1e5f;

bool differ(const glm::vec3& a, const glm::vec3& b) {
    return glm::any(glm::greaterThan(glm::abs(a - b), glm::abs(a) * 1e-4f));
}

template <class T>
const T* ifLive(const World& world, Entity entity) {
    return world.live(entity, world.schema().idOf<T>()) ? world.get<T>(entity) : nullptr;
}

Body::Kind kindOf(const World& world, const Body& body) {
    if (world.get<SoundBody>(body.entity) != nullptr &&
        ifLive<CharacterController>(world, body.entity) != nullptr) {
        return Body::Kind::Character;
    }
    if (const auto* rigidbody = ifLive<Rigidbody>(world, body.entity);
        rigidbody != nullptr && world.get<SoundBody>(body.entity) != nullptr) {
        return rigidbody->kinematic ? Body::Kind::Kinematic : Body::Kind::Dynamic;
    }
    return body.hasMoved ? Body::Kind::Kinematic : Body::Kind::Static;
}

std::unique_ptr<btRigidBody> makeObject(const Body& body, const Rigidbody* rigidbody, const glm::mat4& pose) {
    const bool isDynamic = body.kind == Body::Kind::Dynamic;
    btRigidBody::btRigidBodyConstructionInfo info(isDynamic ? rigidbody->mass : 0, nullptr, body.shape.get());
    info.m_startWorldTransform = toBullet(pose);

    // Bullet multiplies those of two that touch, so against a plain collider a body's own values hold.
    info.m_friction = rigidbody != nullptr ? rigidbody->friction : 1;
    info.m_restitution = isDynamic ? rigidbody->bounce : 1;
    if (isDynamic) {
        body.shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
        info.m_linearDamping = 1 - std::exp(-rigidbody->drag);
        info.m_angularDamping = std::max(info.m_linearDamping, 0.05f);
        info.m_linearSleepingThreshold = 0.05f;
        info.m_angularSleepingThreshold = 0.1f;
    }

    auto object = std::make_unique<btRigidBody>(info);
    int flags = body.isTrigger ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0;
    if (isDynamic) {
        const float thinnest = std::min({body.half.x, body.half.y, body.half.z});
        object->setCcdMotionThreshold(body.isTrigger ? 0 : thinnest);
        object->setCcdSweptSphereRadius(thinnest / 2);
        object->setAngularFactor(rigidbody->upright ? 0 : 1);
        object->setFlags(object->getFlags() | BT_DISABLE_WORLD_GRAVITY);
    } else if (body.kind == Body::Kind::Static) {
        flags |= btCollisionObject::CF_STATIC_OBJECT;
    } else {
        flags |= btCollisionObject::CF_KINEMATIC_OBJECT;
        object->setActivationState(DISABLE_DEACTIVATION);
    }

    object->setCollisionFlags(flags);
    return object;
}

} // namespace

Names layersIn(std::string_view list) {
    Names names;
    for (std::size_t start = 0; (start = list.find_first_not_of(", ", start)) != std::string_view::npos;) {
        const std::string_view rest = list.substr(start, list.find(',', start) - start);
        names.emplace_back(rest.substr(0, rest.find_last_not_of(' ') + 1));
        start += rest.size();
    }
    return names;
}

Bodies::Bodies(World& world, ShapeCache& shapes)
    : world_(world), placements_(*world.system<Placements>()), shapes_(shapes), simulation_(world) {
    placements_.onMoved([this](Entity entity) {
        if (const auto* body = all_.find(entity);
            body != nullptr && !(isPlacing_ && (*body)->isMovedByPhysics())) {
            queue(**body);
        }
    });
}

Bodies::~Bodies() = default;

void Bodies::add(Entity entity) {
    all_.put(entity, std::make_unique<Body>());
    Body& body = **all_.find(entity);
    body.entity = entity;
    queue(body);
}

void Bodies::remove(Entity entity) {
    if (const auto* body = all_.find(entity)) {
        simulation_.remove(**body);
        driven_.remove(entity);
        all_.remove(entity);
    }
}

void Bodies::outdate(Entity entity) {
    if (const auto* body = all_.find(entity)) {
        (*body)->needsBuilding = true;
        queue(**body);
    }
}

void Bodies::scatterQueue() {
    constexpr std::size_t kFewBodies = 64;
    if (queue_.size() <= kFewBodies) {
        return;
    }

    // The others keep their order, on which the solver's results depend.
    const auto fixed = std::ranges::stable_partition(queue_, [&](Entity entity) {
        const auto* body = all_.find(entity);
        return body == nullptr || (*body)->object || kindOf(world_, **body) != Body::Kind::Static;
    });

    // Unlike std::shuffle, this gives the same order with every standard library.
    std::minstd_rand random;
    for (std::ptrdiff_t last = std::ssize(fixed) - 1; last > 0; --last) {
        std::swap(fixed[last], fixed[static_cast<std::ptrdiff_t>(random() % (last + 1))]);
    }
}

void Bodies::catchUp() {
    scatterQueue();
    for (const Entity entity : queue_) {
        if (!all_.contains(entity)) {
            continue;
        }

        Body& body = **all_.find(entity);
        body.isQueued = false;
        const Shape* shape = world_.get<Shape>(entity);
        const glm::mat4 matrix = placements_.worldMatrix(entity);
        const PlacedShape placed(shape != nullptr ? *shape : Shape(), matrix);

        if (shape == nullptr || !(glm::length(placed.half) + glm::length(placed.pose[3]) < kFurthestBody)) {
            simulation_.remove(body);
            driven_.remove(entity);
            continue;
        }

        const bool isMoved = body.object && matrix != body.known;
        const bool startsMoving = isMoved && body.kind == Body::Kind::Static;
        body.hasMoved |= isMoved && !body.isMovedByPhysics();
        if (body.needsBuilding || startsMoving || !body.object || differ(placed.scale, body.scale)) {
            build(body, *shape, placed);
        } else if (isMoved) {
            move(body, matrix, placed);
        }
        body.known = matrix;
    }
    queue_.clear();
}

Body* Bodies::find(Entity entity) {
    catchUp();
    const auto* body = all_.find(entity);
    return body != nullptr && (*body)->object ? body->get() : nullptr;
}

void Bodies::setGravity(const glm::vec3& gravity) {
    gravity_ = gravity;
    for (Body* body : driven_.records()) {
        body->object->setGravity(toBullet(gravity * body->gravity));
        body->object->activate();
    }
}

void Bodies::step(float seconds, std::vector<Touch>& touches) {
    catchUp();
    for (Body* body : driven_.records()) {
        body->previous = body->object->getWorldTransform();
        if (body->kind == Body::Kind::Character) {
            walk(*body, simulation_, gravity_, seconds, touches);
        }
    }
    simulation_.step(seconds, touches);
}

void Bodies::placeEntities(float part) {
    // What a callback has moved meanwhile stays where it was put.
    catchUp();

    toPlace_.clear();
    for (Body* body : driven_.records()) {
        if (!std::exchange(body->isResting, body->previous == body->object->getWorldTransform()) ||
            !body->isResting) {
            toPlace_.emplace_back(world_.depth(body->entity), body);
        }
    }

    // Parents first, since a child's transform is relative to where they end up.
    std::ranges::sort(toPlace_, {},
                      [](const auto& each) { return std::pair(each.first, each.second->entity); });
    isPlacing_ = true;
    for (const auto& [depth, body] : toPlace_) {
        placeEntity(*body, part);
    }
    isPlacing_ = false;

    // Placements tells of a move only if the matrix was up to date before it.
    placements_.flush();
}

void Bodies::queue(Body& body) {
    if (!std::exchange(body.isQueued, true)) {
        queue_.push_back(body.entity);
    }
}

void Bodies::build(Body& body, const Shape& shape, const PlacedShape& placed) {
    const bool wasDynamic = body.object && body.kind == Body::Kind::Dynamic;
    const btVector3 velocity = wasDynamic ? body.object->getLinearVelocity() : btVector3(0, 0, 0);
    const btVector3 spin = wasDynamic ? body.object->getAngularVelocity() : btVector3(0, 0, 0);
    simulation_.remove(body);

    const Collider& collider = *world_.get<Collider>(body.entity);
    const auto* rigidbody = ifLive<Rigidbody>(world_, body.entity);
    body.kind = kindOf(world_, body);
    body.isTrigger = collider.trigger;
    body.takesPointer = collider.pointer;
    body.layer = collider.layer;
    body.ignoredLayers = layersIn(collider.ignores);
    body.controller = body.kind == Body::Kind::Character ? *world_.get<CharacterController>(body.entity)
                                                         : CharacterController();
    body.gravity = rigidbody != nullptr ? rigidbody->gravity : 1;

    body.scale = placed.scale;
    body.center = shape.center;
    body.half = placed.half;
    body.shape = shapes_.make(shape, placed);
    body.object = makeObject(body, rigidbody, placed.pose);
    body.previous = body.object->getWorldTransform();
    body.needsBuilding = false;

    simulation_.add(body);
    if (body.kind == Body::Kind::Dynamic) {
        body.object->setGravity(toBullet(gravity_ * body.gravity));
        body.object->setLinearVelocity(velocity);
        body.object->setAngularVelocity(rigidbody->upright ? btVector3(0, 0, 0) : spin);
    }
    body.isMovedByPhysics() ? driven_.put(body.entity, &body) : driven_.remove(body.entity);
}

void Bodies::move(Body& body, const glm::mat4& matrix, const PlacedShape& placed) {
    btTransform wanted = toBullet(placed.pose);

    if (!body.isMovedByPhysics()) {
        body.object->setWorldTransform(wanted);
    } else {
        // An entity is shown a little behind its body, so one that was only turned must not be set back to
        // there.
        const bool onlyTurned = matrix[3] == body.known[3] && body.center.x == 0 && body.center.z == 0;
        body.previous =
            btTransform(wanted.getBasis(), onlyTurned ? body.previous.getOrigin() : wanted.getOrigin());
        wanted.setOrigin(onlyTurned ? body.object->getWorldTransform().getOrigin() : wanted.getOrigin());

        body.object->setWorldTransform(wanted);
        body.object->setCenterOfMassTransform(wanted);
        body.object->activate();
    }
    simulation_.bullet().updateSingleAabb(body.object.get());
}

void Bodies::placeEntity(Body& body, float part) {
    const btTransform& now = body.object->getWorldTransform();
    const btTransform shown = part >= 1
                                  ? now
                                  : btTransform(body.previous.getRotation().slerp(now.getRotation(), part),
                                                body.previous.getOrigin().lerp(now.getOrigin(), part));

    const glm::mat4 pose = fromBullet(shown);
    const glm::mat4 frame = placements_.frame(body.entity);
    const glm::vec3 position = glm::inverse(frame) * (pose * glm::vec4(-body.center * body.scale, 1));
    if (!std::isfinite(glm::length(position))) {
        return;
    }

    world_.modify<Transform>(body.entity, [&](Transform& transform) {
        transform.position = position;
        if (body.kind == Body::Kind::Dynamic && !body.object->getAngularFactor().isZero()) {
            // The signs of a mirroring scale are no part of its rotation.
            glm::mat3 axes = glm::inverse(glm::mat3(frame)) * glm::mat3(pose);
            for (int axis = 0; axis < 3; ++axis) {
                axes[axis] *= body.scale[axis] * transform.scale[axis] < 0 ? -1 : 1;
            }
            transform.rotation = Transform::anglesNear(poseOf(axes), transform.rotation);
        }
    });
    body.known = placements_.worldMatrix(body.entity);
}

} // namespace diorama

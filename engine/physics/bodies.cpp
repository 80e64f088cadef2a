#include "engine/physics/bodies.h"

#include "engine/physics/entity_lists.h"
#include "engine/spatial/transform.h"
#include "engine/world/entity_diagnostics.h"

#include <random>

namespace diorama {
namespace {

/// Further out, an entity's position is a centimetre or more off.
constexpr double kFurthestBody = 1e5;

/// The tree of boxes becomes a list if bodies arrive in the order in which they stand.
void shuffleRepeatably(std::span<EntityBody*> bodies) {
    // Unlike std::shuffle, this gives the same order with every standard library.
    std::minstd_rand random;
    for (std::size_t count = bodies.size(); count > 1; --count) {
        std::swap(bodies[count - 1], bodies[random() % count]);
    }
}

/// Such a body will never land on a platform, so only its parent can take it along.
bool floats(const Body& body) {
    return body.touches.empty() &&
           (body.isCharacter() ? body.walking->controller.gravity : body.gravityScale) == 0;
}

bool isInRange(const glm::mat4& matrix) {
    return glm::length(glm::dvec3(matrix[3])) < kFurthestBody && std::isfinite(glm::determinant(matrix));
}

} // namespace

Bodies::Bodies(World& world, ShapeCache& shapes)
    : world_(world), placements_(*world.system<Placements>()), groups_(world, shapes),
      builder_(world, groups_, shapes), poses_(world, simulation_) {
    placements_.onMoved([this](Entity entity) { onMoved(entity); });
}

void Bodies::outdateCollider(Entity entity) {
    colliders_.put(entity, {});
    groups_.outdate(entity);
}

void Bodies::removeCollider(Entity entity) {
    colliders_.remove(entity);
    removePart(entity);
    for (const Entity member : groups_.remove(entity)) {
        removePart(member);
    }
}

void Bodies::outdateBody(Entity entity) {
    groups_.outdateAbove(entity);
    subtrees_.push_back(entity);
}

void Bodies::removeBody(Entity entity) {
    if (const EntityBody* body = table_.bodyOf(entity)) {
        std::ranges::transform(body->parts, std::back_inserter(moved_), &BodyPart::entity);
        table_.removeBody(entity);
    }
    outdateBody(entity);
}

void Bodies::outdateMember(Entity entity) {
    groups_.outdateAbove(entity);
    if (const Entity group = groups_.groupOf(entity)) {
        groups_.outdate(group);
        groups_.removeMember(entity);
        removePart(entity);
    }
}

void Bodies::catchUp() {
    if (!moved_.empty() || !subtrees_.empty() || !reshaped_.empty() || groups_.areOutdated()) {
        update(regroup());
        poses_.showPending();
        ++round_;
    }
}

Body& Bodies::bodyOf(Entity entity) {
    catchUp();
    EntityBody& body = table_.ensureBody(entity);
    body.keepsMotion = true;
    if (!body.walking && world_.get<CharacterController>(entity) != nullptr) {
        body.walking = std::make_unique<CharacterState>();
    }
    return body;
}

void Bodies::setStepping(bool isStepping) {
    catchUp();
    isStepping_ = isStepping;
}

Body* Bodies::liveBodyOf(Entity entity) const {
    Body* body = table_.bodyOf(entity);
    return body != nullptr && !body->parts.empty() ? body : nullptr;
}

void Bodies::step(double reserve, std::span<Link> links, std::vector<Touch>& touches) {
    catchUp();
    simulation_.step(reserve, links, touches);
    ++steps_;

    std::vector<Entity> lost;
    for (const Body* body : simulation_.driven()) {
        if (!(body->pose.getOrigin().length() < kFurthestBody)) {
            lost.push_back(body->entity);
        }
    }
    poses_.show(1);
    for (const Entity entity : lost) {
        reportLost(*table_.bodyOf(entity));
    }
}

void Bodies::placeEntities(double part) {
    // What a callback has moved meanwhile stays where it was put.
    catchUp();
    poses_.show(part);
}

void Bodies::onMoved(Entity entity) {
    if (poses_.isShowing()) {
        if (EntityBody* body = table_.bodyOf(entity);
            body != nullptr && body->enteredAt && body->isMovedByPhysics()) {
            poses_.include(*body);
        }
        return;
    }

    movedIn_.resize(std::max<std::size_t>(movedIn_.size(), entity.index + 1));
    movedIn_[entity.index] = round_;
    if (colliders_.contains(entity) || groups_.groupOf(entity)) {
        moved_.push_back(entity);
    }
}

void Bodies::removePart(Entity entity) {
    if (const BodyPart* part = table_.partOf(entity)) {
        reshaped_.push_back(part->body->entity);
        table_.removePart(entity);
    }
}

void Bodies::outdateSubtrees(std::vector<Entity>& changed) {
    sortAndDeduplicate(subtrees_);
    for (const Entity root : subtrees_) {
        if (world_.valid(root)) {
            for (Entity entity = root; entity;) {
                // One that is listed too has a walk of its own.
                if (entity != root && std::ranges::binary_search(subtrees_, entity)) {
                    entity = world_.nextSkippingChildren(entity, root);
                } else {
                    changed.push_back(entity);
                    entity = world_.next(entity, root);
                }
            }
        }
    }
    subtrees_.clear();
}

std::vector<EntityBody*> Bodies::regroup() {
    std::vector<Entity> changed;
    groups_.refit(changed);
    outdateSubtrees(changed);
    sortAndDeduplicate(changed);
    moved_.insert(moved_.end(), changed.begin(), changed.end());
    sortAndDeduplicate(moved_);

    NearestAncestor drivers(world_,
                            [&](Entity entity) { return Body::isMovedByPhysics(kindOf(world_, entity)); });
    for (const Entity entity : std::exchange(moved_, {})) {
        const Entity collider = groups_.groupOf(entity) ? groups_.groupOf(entity) : entity;
        const bool hasPart = colliders_.contains(collider) && builder_.shapeOf(entity).has_value();
        const Entity driver = hasPart ? drivers.of(entity) : Entity();
        const Entity owner = driver ? driver : entity;

        if (const BodyPart* part = table_.partOf(entity);
            part != nullptr && (!hasPart || part->collider != collider || part->body->entity != owner)) {
            removePart(entity);
        }
        if (hasPart && table_.partOf(entity) == nullptr) {
            table_.addPart(entity, collider, owner);
        }
        if (hasPart) {
            table_.bodyOf(owner)->needsBuilding |= std::ranges::binary_search(changed, entity);
            reshaped_.push_back(owner);
        }
    }

    std::vector<EntityBody*> bodies;
    sortAndDeduplicate(reshaped_);
    for (const Entity entity : std::exchange(reshaped_, {})) {
        if (EntityBody* body = table_.bodyOf(entity); body != nullptr && !body->parts.empty()) {
            bodies.push_back(body);
        }
    }
    return bodies;
}

void Bodies::update(std::vector<EntityBody*> bodies) {
    // What physics moves comes last, since it asks what the others have done.

    shuffleRepeatably(bodies);
    std::ranges::stable_partition(bodies, [](const EntityBody* body) { return !body->isMovedByPhysics(); });

    NearestAncestor holders(world_,
                            [&](Entity entity) { return kindOf(world_, entity) != Body::Kind::Static; });
    std::set<Entity> carriers;
    for (EntityBody* body : bodies) {
        const glm::mat4 matrix = placements_.worldMatrix(body->entity);
        if (!isInRange(matrix)) {
            reportLost(*body);
            continue;
        }

        const Entity holder = holders.of(body->entity);
        const Body::Kind kind = holder ? kindOf(world_, holder) : Body::Kind::Static;
        const bool isNew = !body->enteredAt || *body->enteredAt == steps_;
        if (isNew || (kind != body->kind && (Body::isMovedByPhysics(kind) || body->isMovedByPhysics()))) {
            enter(*body, kind);
        } else if (matrix != body->known && Body::isMovedByPhysics(kind)) {
            poses_.adopt(*body, !floats(*body) && isCarried(body->entity, carriers), moveSeconds());
        } else if (matrix != body->known) {
            moveKinematic(*body, carriers);
        }
        poses_.note(*body);

        if (builder_.measure(*body) || body->needsBuilding) {
            if (kind == Body::Kind::Kinematic) {
                body->kind = kind;
                body->velocity = body->spin = zeroVector();
            }

            simulation_.disturb(*body);
            builder_.build(*body, liveComponent<Rigidbody>(world_, holder));
            if (body->radius < kFurthestBody) {
                simulation_.admit(*body);
            } else {
                reportLost(*body);
            }
        }
    }
}

void Bodies::enter(EntityBody& body, Body::Kind kind) {
    simulation_.disturb(body);
    body.kind = kind;
    body.pose = body.previous = rigidTransform(poseOf(placements_.worldMatrix(body.entity)));
    body.origin.setIdentity();
    body.path.reset();
    body.touches.clear();
    body.enteredAt = steps_;
    body.needsBuilding = true;
    body.keepsMotion = world_.get<Rigidbody>(body.entity) != nullptr ||
                       world_.get<CharacterController>(body.entity) != nullptr;
    if (body.isCharacter() && !body.walking) {
        body.walking = std::make_unique<CharacterState>();
    }
}

void Bodies::moveKinematic(EntityBody& body, std::set<Entity>& carriers) {
    simulation_.moveKinematic(body, rigidTransform(poseOf(placements_.worldMatrix(body.entity))),
                              isStepping_);

    const bool isPlatform = !body.parts.front()->isTrigger && !body.path->mayJump(moveSeconds());
    for (Entity above = body.entity; isPlatform && hasMoved(above) && carriers.insert(above).second;) {
        above = world_.parent(above);
    }
}

bool Bodies::isCarried(Entity entity, const std::set<Entity>& carriers) const {
    for (Entity above = world_.parent(entity); hasMoved(above); above = world_.parent(above)) {
        if (carriers.contains(above)) {
            return true;
        }
    }
    return false;
}

void Bodies::reportLost(EntityBody& body) {
    world_.report(
        warningOn(world_, body.entity, fieldPath("transform", "position"),
                  "it is more than 100 km from the origin, so physics leaves it out",
                  "if it fell out of the level, destroy it or put it back once it is below the floor"));

    body.velocity = body.spin = zeroVector();
    body.walking.reset();
    table_.removeParts(body.entity);
}

} // namespace diorama

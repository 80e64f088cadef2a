#include "engine/physics/simulation/simulation.h"

#include "engine/physics/simulation/walking.h"

namespace diorama {

void Simulation::setGravity(const btVector3& gravity) {
    if (gravity != dynamics_.gravity()) {
        dynamics_.setGravity(gravity);
        for (Body* body : driven()) {
            dynamics_.wake(*body);
        }
    }
}

void Simulation::disturb(const Body& body) {
    for (const BodyPart* part : body.parts) {
        triggers_.outdate(part->entity);
        if (part->leaf != nullptr && !part->isTrigger && driven_.size() > 0) {
            dynamics_.wakeIn(part->boundsAt(0));
        }
    }
}

void Simulation::admit(Body& body) {
    remove(body);
    if (body.isMovedByPhysics()) {
        driven_.put(body.entity, &body);
    }
    if (body.isCharacter()) {
        characters_.put(body.entity, &body);
    }
    if (body.path) {
        kinematic_.put(body.entity, &body);
    }

    space_.cover(body);
    dynamics_.wake(body);
    disturb(body);
}

void Simulation::remove(BodyPart& part) {
    if (part.leaf != nullptr) {
        dynamics_.wakeIn(part.leaf->volume);
        triggers_.outdate(part.entity);
        space_.remove(part);
    }
}

void Simulation::remove(const Body& body) {
    dynamics_.remove(body);
    driven_.remove(body.entity);
    kinematic_.remove(body.entity);
    characters_.remove(body.entity);
}

void Simulation::moveKinematic(Body& body, const btTransform& pose, bool isInStep) {
    if (!body.path) {
        body.path = std::make_unique<KinematicPath>(body.pose, body.radius);
        kinematic_.put(body.entity, &body);
    }
    body.kind = Body::Kind::Kinematic;
    body.path->setGoal(pose, isInStep);
    space_.cover(body);
}

void Simulation::finishJumpsAround(const Body& body, double seconds) {
    // Far enough to find the floor below one that hovers.
    constexpr double kSurroundings = 1;

    std::vector<Body*> around;
    space_.forEachIn(Volume::FromCR(body.pose.getOrigin(), body.radius + kSurroundings),
                     [&](const BodyPart& part) { around.push_back(part.body); });

    for (Body* other : around) {
        if (other->path && other->path->mayJump(seconds)) {
            other->path->jump(seconds);
            teleport(*other, other->path->goal());
        }
    }
}

void Simulation::beginFrame(double seconds) {
    for (Body* body : kinematic_.records()) {
        if (!body->path->isStepped()) {
            record(*body, seconds);
        }
    }
}

void Simulation::step(double reserve, std::span<Link> links, std::vector<Touch>& touches) {
    for (Body* body : driven()) {
        body->previous = body->pose;
    }

    moving_.clear();
    space_.tidy();
    startKinematicSweeps(reserve);

    // To dynamic bodies, a character is an obstacle that only its ground moves.
    for (Body* character : characters_.records()) {
        startMoving(*character, {character->pose, groundVelocity(*character, space_)});
    }
    dynamics_.step(moving_, links);

    std::erase_if(moving_, [](const Body* body) { return body->isCharacter(); });
    for (Body* body : moving_) {
        body->pose = body->poseAt(kPhysicsStep);
    }
    walkCharacters();

    triggers_.step(moving_, touches);
    for (Body* body : moving_) {
        body->sweeps.clear();
    }
    for (const Body* body : driven()) {
        touches.insert(touches.end(), body->touches.begin(), body->touches.end());
    }
}

void Simulation::record(Body& body, double seconds) {
    if (const std::optional<btTransform> landing = body.path->record(seconds)) {
        teleport(body, *landing);
    }
}

void Simulation::teleport(Body& body, const btTransform& pose) {
    disturb(body);
    body.pose = pose;
    space_.cover(body);
    disturb(body);
}

void Simulation::startKinematicSweeps(double reserve) {
    std::vector<Body*> arrived;
    for (Body* body : kinematic_.records()) {
        KinematicPath& path = *body->path;
        if (path.isStepped()) {
            record(*body, kPhysicsStep);
        }

        const bool isSolid = !std::ranges::all_of(body->parts, &BodyPart::isTrigger);
        const btTransform end = isSolid ? path.advance(path.isStepped() ? 0 : reserve) : path.advanceFully();
        const Sweep sweep = Sweep::between(body->pose, end, kPhysicsStep);
        if (sweep.velocity.length() + sweep.spin.length() > 1e-9) {
            startMoving(*body, sweep);
        } else if (path.hasEnded()) {
            arrived.push_back(body);
        }
    }

    for (Body* body : arrived) {
        body->path.reset();
        kinematic_.remove(body->entity);
        space_.cover(*body);
    }
}

void Simulation::walkCharacters() {
    for (Body* character : characters_.records()) {
        character->sweeps.clear();
    }

    for (Body* character : characters_.records()) {
        walk(*character, space_, dynamics_);
        if (!character->sweeps.empty()) {
            startMoving(*character, Sweep(character->sweeps.front()));
        }
    }
}

void Simulation::startMoving(Body& body, const Sweep& sweep) {
    if (sweep.isStill()) {
        return;
    }

    body.sweeps = {sweep};
    moving_.push_back(&body);
    space_.cover(body);
    for (const BodyPart* part : body.parts) {
        if (!part->isTrigger && driven_.size() > characters_.size()) {
            dynamics_.wakeIn(part->sweptBounds());
        }
    }
}

} // namespace diorama

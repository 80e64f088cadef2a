#include "engine/physics/body_poses.h"

#include "engine/spatial/transform.h"

namespace diorama {
namespace {

/// A shorter move is added to a body's own motion. After a longer one, the body is just where it was put.
constexpr double kLongestNudge = 0.5;

bool isShownLater(const std::pair<int, EntityBody*>& a, const std::pair<int, EntityBody*>& b) {
    return std::pair(a.first, a.second->entity) > std::pair(b.first, b.second->entity);
}

bool isTurnedByPhysics(const Body& body) {
    return body.isDynamic() && !body.inertia.isZero();
}

bool faceAlike(const glm::mat4& a, const glm::mat4& b) {
    const glm::mat4 difference = poseOf(a) - poseOf(b);
    return glm::length(difference[0]) + glm::length(difference[1]) < 1e-5f;
}

} // namespace

BodyPoses::BodyPoses(World& world, Simulation& simulation)
    : world_(world), placements_(*world.system<Placements>()), simulation_(simulation) {}

void BodyPoses::note(EntityBody& body) {
    body.known = placements_.worldMatrix(body.entity);
    if (body.isMovedByPhysics()) {
        body.knownLocal = world_.get<Transform>(body.entity)->matrix();
        body.knownParent = world_.parent(body.entity);
    }
}

void BodyPoses::adopt(EntityBody& body, bool rides, double seconds) {
    const glm::mat4 matrix = placements_.worldMatrix(body.entity);
    const glm::mat4 frame = placements_.frame(body.entity);
    const glm::mat4 local = world_.get<Transform>(body.entity)->matrix();
    rides = rides && world_.parent(body.entity) == body.knownParent;

    const btVector3 shift =
        toBullet(glm::vec3(rides ? frame * (local[3] - body.knownLocal[3]) : matrix[3] - body.known[3]));
    const bool isTeleported = shift.length() > kLongestNudge;
    const bool isTurned =
        isTeleported ||
        !faceAlike(matrix, rides && isTurnedByPhysics(body) ? frame * body.knownLocal : body.known);

    if (isTurned || !shift.isZero()) {
        simulation_.disturb(body);
        const btTransform wanted = rigidTransform(poseOf(matrix));
        for (btTransform* pose : {&body.pose, &body.previous}) {
            const btTransform old = *pose * body.origin;
            const btTransform moved(isTurned ? wanted.getBasis() : old.getBasis(),
                                    isTeleported ? wanted.getOrigin() : old.getOrigin() + shift);
            *pose = moved * body.origin.inverse();
        }
        simulation_.admit(body);
    }

    if (isTeleported && body.walking) {
        body.walking->ground = {};
        body.walking->groundVelocity.setZero();
    }
    if (isTeleported || (!rides && local == body.knownLocal)) {
        simulation_.finishJumpsAround(body, seconds);
    }
    if (rides) {
        include(body);
    }
}

void BodyPoses::show(double part) {
    part_ = part;
    for (Body* each : simulation_.driven()) {
        auto& body = static_cast<EntityBody&>(*each);
        const bool isStill = body.previous == body.pose;
        if (!isStill || !body.isShown) {
            include(body);
        }
        body.isShown = isStill;
    }
    showPending();
}

void BodyPoses::include(EntityBody& body) {
    if (&body != current_) {
        pending_.emplace_back(world_.depth(body.entity), &body);
        std::ranges::push_heap(pending_, isShownLater);
    }
}

void BodyPoses::showPending() {
    if (pending_.empty()) {
        return;
    }

    isShowing_ = true;
    while (!pending_.empty()) {
        std::ranges::pop_heap(pending_, isShownLater);
        EntityBody& body = *pending_.back().second;
        pending_.pop_back();
        if (std::exchange(current_, &body) != &body) {
            showOne(body);
        }
    }
    current_ = nullptr;
    isShowing_ = false;

    // Placements tells of a move only if the matrix was up to date before it.
    placements_.flush();
}

void BodyPoses::showOne(EntityBody& body) {
    const btTransform shown =
        part_ >= 1 ? body.pose : Sweep::between(body.previous, body.pose, 1).poseAt(part_);
    const glm::dmat4 local =
        glm::inverse(glm::dmat4(placements_.frame(body.entity))) * fromBullet(shown * body.origin);
    if (!std::isfinite(glm::length(glm::vec3(local[3])))) {
        return;
    }

    const glm::vec3 scale = PlacedShape(Shape(), body.known).scale;
    world_.modify<Transform>(body.entity, [&](Transform& transform) {
        transform.position = local[3];
        if (isTurnedByPhysics(body)) {
            // The signs of a mirroring scale are no part of its rotation.
            glm::mat3 axes(local);
            for (int axis = 0; axis < 3; ++axis) {
                axes[axis] *= scale[axis] * transform.scale[axis] < 0 ? -1 : 1;
            }
            transform.rotation = Transform::anglesNear(poseOf(axes), transform.rotation);
        }
    });
    note(body);
}

} // namespace diorama

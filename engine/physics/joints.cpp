#include "engine/physics/joints.h"

#include "engine/physics/joint_frame.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {

Joints::Joints(World& world)
    : world_(world), relay_(world, world.schema().idOf<Joint>(),
                            {.changed = [this](Entity entity) { noteChange(entity); },
                             .live = [this](Entity entity) { live_.insert(entity); },
                             .notLive = [this](Entity entity) { letGo(entity); },
                             .removed = [this](Entity entity) { grips_.erase(entity); }}) {}

void Joints::letGo(Entity entity) {
    live_.erase(entity);

    // In a room that is switched off nothing moves, so its joints go on as they were.
    if (!world_.enabled(entity, world_.schema().idOf<Joint>())) {
        grips_.erase(entity);
    }
}

std::span<Link> Joints::linksFor(Bodies& bodies) {
    bodies.catchUp();
    std::swap(held_, heldBefore_);
    for (const auto& [entity, other] : heldBefore_) {
        if (Body* body = bodies.liveBodyOf(entity)) {
            body->partners.clear();
        }
    }

    held_.clear();
    links_.clear();
    for (const Entity entity : live_) {
        addLink(entity, bodies);
    }

    // Whatever has just been taken hold of, let go or given other rules may no longer be at rest.
    const auto wakeChanged = [&](const auto& some, const auto& others) {
        for (const std::pair<Entity, Entity>& ends : some) {
            if (!changed_.contains(ends.first) && std::ranges::binary_search(others, ends)) {
                continue;
            }
            for (const Entity end : {ends.first, ends.second}) {
                if (Body* body = bodies.liveBodyOf(end)) {
                    bodies.simulation().wake(*body);
                }
            }
        }
    };
    wakeChanged(held_, heldBefore_);
    wakeChanged(heldBefore_, held_);
    changed_.clear();
    return links_;
}

btTransform Joints::entityPoseOf(Entity entity, const Body* body) const {
    if (body != nullptr) {
        return body->pose * body->origin;
    }
    return entity ? rigidTransform(poseOf(worldMatrixOf(world_, entity))) : btTransform::getIdentity();
}

void Joints::addLink(Entity entity, Bodies& bodies) {
    const Joint& joint = *world_.get<Joint>(entity);
    const Entity named = joint.other.id.empty() ? Entity() : world_.find(joint.other.id);
    Body* body = bodies.liveBodyOf(entity);
    if (body == nullptr || !body->isDynamic() ||
        (!joint.other.id.empty() && !(named && world_.activeInHierarchy(named)))) {
        return;
    }

    // A part of a rigid body stands for the whole.
    Entity carrier = named;
    while (carrier && world_.get<Rigidbody>(carrier) == nullptr) {
        carrier = world_.parent(carrier);
    }
    Body* other = bodies.liveBodyOf(carrier);
    if (other == body) {
        return;
    }
    if (other != nullptr && !other->isDynamic()) {
        other = nullptr;
    }

    const Entity end = other != nullptr ? carrier : named;
    const std::tuple place(joint.type, end, joint.anchor, joint.axis);
    const auto [known, isNew] = grips_.try_emplace(entity);
    Grip& grip = known->second;
    if (isNew || grip.place != place) {
        const btTransform frame = rigidTransform(jointFrameOf(joint, worldMatrixOf(world_, entity)));
        grip = {place, entityPoseOf(entity, body).inverseTimes(frame),
                entityPoseOf(end, other).inverseTimes(frame)};
    }

    Link& link = links_.emplace_back(Link{&joint, body, other, body->origin * grip.frame});
    if (other != nullptr) {
        link.otherFrame = other->origin * grip.otherFrame;
    } else {
        const btTransform goal = entityPoseOf(end, nullptr) * grip.otherFrame;
        const bool heldBefore = std::ranges::binary_search(heldBefore_, std::pair(entity, end));
        link.otherFrame = heldBefore ? grip.lastInWorld.value_or(goal) : goal;
        grip.lastInWorld = goal;

        const Sweep sweep = Sweep::between(link.otherFrame, goal, kPhysicsStep);
        link.velocity = sweep.velocity;
        link.spin = sweep.spin;
    }

    if (joint.motor.value_or(0) != 0 || link.velocity.length2() + link.spin.length2() > 1e-12) {
        bodies.simulation().wake(*body);
    }
    if (!joint.collide && end) {
        body->partners.insert(body->partners.end(), {end, carrier});
    }
    held_.emplace_back(entity, end);
}

void Joints::finishStep() {
    std::vector<std::pair<Entity, double>> broken;
    for (std::size_t index = 0; index < links_.size(); ++index) {
        const Joint* joint =
            world_.valid(held_[index].first) ? world_.get<Joint>(held_[index].first) : nullptr;
        if (joint != nullptr && joint->strength && links_[index].load > *joint->strength) {
            broken.emplace_back(held_[index].first, links_[index].load);
        }
    }
    links_.clear();

    for (const auto& [entity, load] : broken) {
        world_.setEnabled(entity, world_.schema().idOf<Joint>(), false);
        if (world_.valid(entity)) {
            world_.emit(entity, *world_.schema().events.find("onJointBreak"), std::array<Datum, 1>{load});
        }
    }
}

void Joints::check(Diagnostics& out) const {
    for (const Entity entity : live_) {
        const auto warn = [&](const char* field, const char* message, const char* fix) {
            out.push_back(warningOn(world_, entity, fieldPath("joint", field), message, fix));
        };

        const Joint& joint = *world_.get<Joint>(entity);
        const bool hasAxis = joint.type == JointType::Hinge || joint.type == JointType::Slider;
        if (const auto* body = world_.get<Rigidbody>(entity); body != nullptr && body->kinematic) {
            warn("type", "it does nothing on a kinematic body",
                 "put the joint on the body that physics moves");
        } else if (joint.other.id == world_.id(entity)) {
            warn("other", "it joins the entity to itself", "choose another, or none for the world");
        } else if (hasAxis && joint.axis == glm::vec3(0)) {
            warn("axis", "it has no direction", "give it one, such as [0, 1, 0]");
        } else if (hasAxis && joint.min && joint.max && *joint.min > *joint.max) {
            warn("min", "it is above the maximum", "swap the two");
        }
    }
}

} // namespace diorama

#include "engine/physics/simulation/dynamics.h"

#include <BulletCollision/CollisionDispatch/btUnionFind.h>
#include <algorithm>

namespace diorama {
namespace {

/// A body falls asleep if no point of it has gone further than this for so many steps. One without friction
/// has nothing to stop it, and must be ten times as still.
constexpr double kRestingDistance = 0.01;
constexpr int kStepsUntilSleep = 60;

/// The solver lets a heap of so many creep, so that need be only a quarter as still.
constexpr std::size_t kSmallestHeap = 10;

/// Nothing else ends the rocking of a bottle or a pot, which would keep a whole heap awake. So a body that
/// has rubbed on something for so many steps without getting that far loses that share of its motion in each.
constexpr int kStepsUntilSettling = 120;
constexpr double kSettlingDistance = 0.05;
constexpr double kSettlingLoss = 0.1;

void recallImpulses(Contact& contact) {
    const Body& body = *contact.first->body;
    for (ContactPoint& point : contact.points) {
        const btVector3 local = body.pose.invXform(point.position);
        double nearest = std::min(kContactReach, body.radius / 8);
        for (const CachedImpulse& cached : body.impulses) {
            if (cached.other == contact.second->entity && cached.normal.dot(contact.normal) > 0.99 &&
                cached.point.distance(local) < nearest) {
                nearest = cached.point.distance(local);
                point.impulse = cached.impulse;
            }
        }
    }
}

void cacheImpulses(const Contact& contact) {
    Body& body = *contact.first->body;
    for (const ContactPoint& point : contact.points) {
        if (point.impulse > 0) {
            body.impulses.push_back(
                {contact.second->entity, body.pose.invXform(point.position), contact.normal, point.impulse});
        }
    }
}

double restingDistanceOf(const Body& body, bool isInHeap) {
    if (body.friction == 0) {
        return kRestingDistance / 10;
    }
    return isInHeap ? 4 * kRestingDistance : kRestingDistance;
}

void countRest(Body& body, bool isInHeap) {
    const Sweep moved = Sweep::between(body.restingPose, body.pose, 1);
    if (moved.velocity.length() + moved.spin.length() * body.radius > restingDistanceOf(body, isInHeap)) {
        body.restingPose = body.pose;
        body.restingSteps = 0;
    }
    // A creep must not add up for ever, or some body of a heap would always have just moved.
    if (++body.restingSteps == 2 * kStepsUntilSleep) {
        body.restingPose = body.pose;
        body.restingSteps = kStepsUntilSleep;
    }
}

void settle(Body& body) {
    const Sweep moved = Sweep::between(body.lingeringPose, body.pose, 1);
    const bool isSlow = body.velocity.length() + body.spin.length() * body.radius < 4 * kSettlingDistance;
    if (!isSlow || body.friction == 0 ||
        moved.velocity.length() + moved.spin.length() * body.radius > kSettlingDistance) {
        body.lingeringPose = body.pose;
        body.lingeringSteps = 0;
    } else if (body.lingeringSteps < kStepsUntilSettling) {
        ++body.lingeringSteps;
    } else {
        body.velocity *= 1 - kSettlingLoss;
        body.spin *= 1 - kSettlingLoss;
    }
}

bool isAtRest(const Body& body, bool isInContact) {
    // Nothing stops a drift through empty space, however slow.
    const double speed = body.velocity.length() + body.spin.length() * body.radius;
    return body.restingSteps >= kStepsUntilSleep &&
           speed <= (isInContact ? restingDistanceOf(body, false) / kPhysicsStep / 10 : 1e-6);
}

} // namespace

Dynamics::Dynamics(Space& space)
    : space_(space), impacts_(space, solver_, [this](Body& body) { wake(body); }) {}

void Dynamics::wake(Body& body) {
    if (body.isDynamic()) {
        awake_.put(body.entity, &body);
        body.restingSteps = 0;
    }
}

void Dynamics::wakeIn(const Volume& box) {
    space_.forEachIn(expanded(box, kContactReach), [&](const BodyPart& part) { wake(*part.body); });
}

void Dynamics::step(std::vector<Body*>& moving, std::span<Link> links) {
    gatherContacts(links);
    solveIslands();

    const auto others = std::ssize(moving);
    for (Body* body : awake_.records()) {
        space_.cover(*body);
        moving.push_back(body);
    }
    impacts_.resolve(moving);

    // An impact may have woken more.
    moving.erase(moving.begin() + others, moving.end());
    std::ranges::copy(awake_.records(), std::back_inserter(moving));
}

bool Dynamics::wakeLinked(std::span<Link> links) {
    const std::size_t before = awake_.size();
    for (const Link& link : links) {
        if (link.other != nullptr &&
            awake_.contains(link.body->entity) != awake_.contains(link.other->entity)) {
            awake_.put(link.body->entity, link.body);
            awake_.put(link.other->entity, link.other);
        }
    }
    return awake_.size() > before;
}

void Dynamics::gatherContacts(std::span<Link> links) {
    // Whatever is next to a body that is awake takes part too, and may be asleep again after the step.
    const auto wakeNeighbour = [&](const BodyPart& other) {
        if (other.body->isDynamic()) {
            awake_.put(other.body->entity, other.body);
        }
        return true;
    };

    contacts_.clear();
    for (std::size_t next = 0; next < awake_.size() || wakeLinked(links); ++next) {
        Body& body = *awake_.records()[next];
        const std::size_t known = contacts_.size();
        findContacts(space_, body, 0, wakeNeighbour, contacts_);
        std::ranges::for_each(std::span(contacts_).subspan(known), recallImpulses);

        body.impulses.clear();
        body.touches.clear();
        body.penetration = 0;
    }

    links_.clear();
    for (Link& link : links) {
        if (awake_.contains(link.body->entity)) {
            links_.push_back(&link);
        }
    }
}

void Dynamics::solveIslands() {
    const std::span<Body*> awake = awake_.records();
    const auto indexOf = [&](const Body* body) {
        return static_cast<int>(awake_.find(body->entity) - awake.data());
    };

    btUnionFind islands;
    islands.reset(static_cast<int>(awake.size()));
    for (const Contact& contact : contacts_) {
        if (contact.second->body->isDynamic()) {
            islands.unite(indexOf(contact.first->body), indexOf(contact.second->body));
        }
    }

    for (const Link* link : links_) {
        if (link->other != nullptr) {
            islands.unite(indexOf(link->body), indexOf(link->other));
        }
    }

    const auto islandOf = [&](const Body* body) { return islands.find(indexOf(body)); };
    const auto islandOfContact = [&](const Contact& contact) { return islandOf(contact.first->body); };
    const auto islandOfLink = [&](const Link* link) { return islandOf(link->body); };
    std::ranges::sort(links_, {}, [&](const Link* link) { return std::pair(islandOfLink(link), link); });

    std::vector<Body*> bodies(awake.begin(), awake.end());
    std::ranges::stable_sort(bodies, {}, islandOf);
    std::ranges::stable_sort(contacts_, {}, islandOfContact);

    for (auto next = bodies.begin(); next != bodies.end();) {
        const int island = islandOf(*next);
        const auto end = std::ranges::upper_bound(next, bodies.end(), island, {}, islandOf);
        solveIsland({next, end}, std::ranges::equal_range(contacts_, island, {}, islandOfContact),
                    std::ranges::equal_range(links_, island, {}, islandOfLink));
        next = end;
    }

    for (Body* body : std::exchange(sleepy_, {})) {
        body->velocity.setZero();
        body->spin.setZero();
        body->pull.setZero();
        body->sweeps.clear();
        awake_.remove(body->entity);
    }
}

void Dynamics::solveIsland(std::span<Body* const> bodies, std::span<Contact> contacts,
                           std::span<Link* const> links) {
    for (Body* body : bodies) {
        countRest(*body, bodies.size() >= kSmallestHeap);
        if (!contacts.empty()) {
            settle(*body);
        }
    }
    solver_.solve(bodies, contacts, 0, links);

    for (const Contact& contact : contacts) {
        noteContact(contact, 0);
        cacheImpulses(contact);
    }

    if (std::ranges::all_of(
            bodies, [&](const Body* body) { return isAtRest(*body, !contacts.empty() || !links.empty()); })) {
        sleepy_.insert(sleepy_.end(), bodies.begin(), bodies.end());
    }
}

} // namespace diorama

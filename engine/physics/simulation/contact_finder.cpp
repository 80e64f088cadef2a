#include "engine/physics/simulation/contact_finder.h"

#include <algorithm>

namespace diorama {
namespace {

/// Solids that are this close count as touching, so that one at rest does not flicker between Enter and Exit.
constexpr double kTouchingGap = 0.01;

/// Surfaces that differ by less than this are flush.
constexpr double kFlush = 0.001;

/// The cosine between normals that count as the same.
constexpr double kParallel = 0.999999;

/// A convex piece close to the part: a whole shape, or one triangle.
struct Neighbour {
    const BodyPart* part;
    Convex piece;
    Separation separation;
    bool isAtSeam = false;
};

/// A face on which the part lies.
struct Support {
    bool hides(const Convex& piece) const { return piece.reach(normal) <= height + kFlush; }

    btVector3 normal;
    double height;
    std::ptrdiff_t hidden = 0;
};

std::vector<Support> supportsAmong(std::span<const Neighbour> neighbours) {
    std::vector<Support> supports;
    for (const Neighbour& neighbour : neighbours) {
        if (neighbour.separation.feature != Separation::Feature::FaceOfSecond) {
            continue;
        }

        Support support{neighbour.separation.normal, neighbour.piece.reach(neighbour.separation.normal)};
        const auto isSame = [&](const Support& known) {
            return known.normal.dot(support.normal) > kParallel && known.hides(neighbour.piece);
        };
        if (std::ranges::none_of(supports, isSame)) {
            support.hidden = std::ranges::count_if(
                neighbours, [&](const Neighbour& each) { return support.hides(each.piece); });
            supports.push_back(support);
        }
    }

    std::ranges::stable_sort(supports, std::greater(), &Support::hidden);
    return supports;
}

/// What lies on a face cannot run into anything behind that face. So the edges and sides of the next triangle
/// or tile take the face's normal, and are not felt.
void smoothSeams(std::span<Neighbour> neighbours) {
    if (neighbours.size() < 2) {
        return;
    }

    const std::vector<Support> supports = supportsAmong(neighbours);
    for (Neighbour& neighbour : neighbours) {
        const auto support =
            std::ranges::find_if(supports, [&](const Support& each) { return each.hides(neighbour.piece); });
        Separation& separation = neighbour.separation;
        if (support == supports.end() || (separation.feature == Separation::Feature::FaceOfSecond &&
                                          support->normal.dot(separation.normal) > 0.99)) {
            continue;
        }

        separation.normal = support->normal;
        neighbour.isAtSeam = true;
    }
}

/// An edge that a fast body has yet to reach may well be missed. If not, the search for impacts finds it.
bool mayBeMissed(const Body& body, const Neighbour& neighbour, double time) {
    const Body& other = *neighbour.part->body;
    const btVector3 theirs =
        other.isDynamic() ? other.velocity : other.sweepAt(time).velocityAt(neighbour.separation.point, time);
    return neighbour.separation.feature != Separation::Feature::FaceOfSecond &&
           neighbour.separation.distance > 2 * kFlush &&
           body.velocity.distance(theirs) * kPhysicsStep > kContactReach;
}

void addPoints(const Convex& shape, const Neighbour& neighbour, std::vector<ContactPoint>& out) {
    const Separation& separation = neighbour.separation;
    const auto known = std::ssize(out);
    clipFaces(shape, neighbour.piece, separation.normal, kContactReach, out);

    const double allowance =
        separation.feature == Separation::Feature::EdgeOrCorner ? kFlush / 10 : kContactReach;
    const bool hasNearest = std::any_of(out.begin() + known, out.end(), [&](const ContactPoint& point) {
        return point.distance <= separation.distance + allowance;
    });
    if (!hasNearest && !neighbour.isAtSeam) {
        out.push_back({separation.point, separation.distance});
    }
}

bool isSmaller(const BodyPart& one, const BodyPart& other) {
    return std::pair(one.lever + one.innerRadius, one.entity) <
           std::pair(other.lever + other.innerRadius, other.entity);
}

void findContactsOf(const Space& space, const BodyPart& part, double time,
                    const std::function<bool(const BodyPart&)>& counts, std::vector<Contact>& out) {
    const Convex shape = part.shape.convex()->movedBy(part.body->poseAt(time));
    const Volume box = expanded(shape.bounds(), kContactReach);

    std::vector<Neighbour> neighbours;
    space.forEachIn(box, [&](const BodyPart& other) {
        if (other.isTrigger || !part.meets(other) || !Intersect(box, other.boundsAt(time)) ||
            !counts(other) || (other.body->isDynamic() && !isSmaller(part, other))) {
            return;
        }

        const btTransform pose = other.body->poseAt(time);
        other.shape.forEachPiece(pose, box, [&](const Convex& local) {
            const Convex piece = local.movedBy(pose);
            if (!mayBeWithin(kContactReach, shape, piece)) {
                return;
            }

            const Neighbour neighbour{&other, piece, separationOf(shape, piece)};
            if (neighbour.separation.distance <= kContactReach && !mayBeMissed(*part.body, neighbour, time)) {
                neighbours.push_back(neighbour);
            }
        });
    });
    smoothSeams(neighbours);

    // The triangles of one flat floor make one contact.
    const auto known = std::ssize(out);
    for (const Neighbour& neighbour : neighbours) {
        auto contact = std::find_if(out.begin() + known, out.end(), [&](const Contact& each) {
            return each.second == neighbour.part && each.normal.dot(neighbour.separation.normal) > kParallel;
        });
        if (contact == out.end()) {
            contact = out.insert(contact, {&part, neighbour.part, neighbour.separation.normal});
        }
        addPoints(shape, neighbour, contact->points);
    }

    for (Contact& contact : std::span(out).subspan(known)) {
        reduceManifold(contact.points, contact.normal);
    }
    out.erase(std::remove_if(out.begin() + known, out.end(),
                             [](const Contact& each) { return each.points.empty(); }),
              out.end());
}

} // namespace

void findContacts(const Space& space, const Body& body, double time,
                  const std::function<bool(const BodyPart&)>& counts, std::vector<Contact>& out) {
    // A character has no weight, so it must not hold down what it stands on either.
    const std::function isObstacle = [&](const BodyPart& other) {
        return !space.standsOn(*other.body, body) && counts(other);
    };

    for (const BodyPart* part : body.parts) {
        if (!part->isTrigger) {
            findContactsOf(space, *part, time, isObstacle, out);
        }
    }
}

void noteContact(const Contact& contact, double time) {
    for (Body* body : {contact.first->body, contact.second->body}) {
        body->penetration = std::max(body->penetration, -contact.points.front().distance);
    }

    const auto touching = std::ranges::find_if(contact.points, [&](const ContactPoint& point) {
        return point.distance <= kTouchingGap || point.impulse > 0 || contact.hasBounced;
    });
    if (touching != contact.points.end()) {
        contact.first->body->touches.push_back({contact.first->collider, contact.second->collider, false,
                                                fromBullet(touching->position), fromBullet(contact.normal),
                                                time});
    }
}

} // namespace diorama

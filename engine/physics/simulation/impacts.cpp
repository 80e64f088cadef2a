#include "engine/physics/simulation/impacts.h"

#include <algorithm>

namespace diorama {
namespace {

/// No deeper than this does a shape sink into another before it is an impact.
constexpr double kDeepestSinking = 0.01;

/// After so many impacts in a step, a body stops where it next hits something, and keeps its velocity.
constexpr std::size_t kMostBounces = 8;

/// With so many it is being crushed, and something has to give way.
constexpr std::size_t kMostImpactsWithBodies = 12;
constexpr std::size_t kMostImpacts = 24;

double allowedSinking(double innerRadius) {
    return std::min(innerRadius / 3, kDeepestSinking);
}

bool isFast(const Body& body) {
    if (body.sweeps.empty()) {
        return false;
    }

    const Sweep& sweep = body.sweeps.back();
    return std::ranges::any_of(body.parts, [&](const BodyPart* part) {
        const double way = (sweep.velocity.length() + sweep.spin.length() * part->lever) * kPhysicsStep;
        return !part->isTrigger && way > (body.isDynamic() ? allowedSinking(part->innerRadius) / 2 : 0);
    });
}

std::size_t impactsOf(const Body& body) {
    return body.isDynamic() ? body.sweeps.size() : 0;
}

} // namespace

Impacts::Impacts(Space& space, Solver& solver, std::function<void(Body&)> wake)
    : space_(space), solver_(solver), wake_(std::move(wake)) {}

void Impacts::resolve(std::span<Body* const> moving) {
    for (const Body* body : moving) {
        if (isFast(*body)) {
            predict(*body, 0,
                    [&](const Body& other) { return body->entity < other.entity || !isFast(other); });
        }
    }

    while (!queue_.empty()) {
        const Impact impact = queue_.top();
        queue_.pop();

        Body& first = *impact.first->body;
        Body& second = *impact.second->body;
        if (first.sweeps.size() + second.sweeps.size() != impact.sweeps) {
            continue;
        }

        const std::array pair{&first, &second};
        const auto bodies = std::span(pair).first(second.isDynamic() ? 2 : 1);
        collide(impact, bodies);
        for (const Body* body : bodies) {
            space_.cover(*body);
        }
        for (const Body* body : bodies) {
            predict(*body, impact.time, [&](const Body& other) { return &other != &first; });
        }
    }
}

void Impacts::predict(const Body& body, double from, const std::function<bool(const Body&)>& counts) {
    for (const BodyPart* part : body.parts) {
        if (part->isTrigger) {
            continue;
        }

        space_.forEachIn(part->sweptBounds(), [&](const BodyPart& other) {
            if (other.isTrigger || (!body.isDynamic() && !other.body->isDynamic()) || !part->meets(other) ||
                !counts(*other.body)) {
                return;
            }

            const bool isFirst =
                body.isDynamic() && (!other.body->isDynamic() || part->innerRadius <= other.innerRadius);
            predict(isFirst ? *part : other, isFirst ? other : *part, from);
        });
    }
}

void Impacts::predict(const BodyPart& first, const BodyPart& second, double from) {
    const Body& body = *first.body;
    const Body& other = *second.body;
    if (std::max(impactsOf(body), impactsOf(other)) >
            (other.isDynamic() ? kMostImpactsWithBodies : kMostImpacts) ||
        space_.standsOn(other, body)) {
        return;
    }

    // It may go on as deep as it rests, or it would catch on every seam.
    const double sinking = allowedSinking(first.innerRadius);
    const double depth = std::min(body.penetration + sinking, first.innerRadius * 0.7);
    const double tolerance = sinking / 20;
    const Convex centre = Convex::sphere(first.shape.convex()->centroid(), 0);

    std::optional<Impact> earliest;
    const auto test = [&](const MovingShape& shape, const MovingShape& piece) {
        const Interval during{from, earliest ? earliest->time : kPhysicsStep};
        std::optional<double> time = timeOfImpact(shape, piece, during, -depth, tolerance);
        std::optional<Separation> atCentre;

        if (time && *time > from) {
            const std::optional<double> touch = timeOfImpact(shape, piece, {from, *time}, 0, tolerance);
            if (touch > from) {
                time = touch;
            }
        } else if (time) {
            const MovingShape point{centre, shape.sweep};
            const double room =
                std::min(separationOf(point.at(from), piece.at(from)).distance, first.innerRadius / 4);
            time = room > 1e-6 ? timeOfImpact(point, piece, during, room / 2, room / 8) : std::nullopt;
            if (time) {
                atCentre = separationOf(point.at(*time), piece.at(*time));
            }
        }

        if (time) {
            earliest = {*time,   predicted_++, &first, &second, body.sweeps.size() + other.sweeps.size(),
                        atCentre};
        }
    };

    forEachPiecePair(first, body.sweepAt(from), second, other.sweepAt(from), test);
    if (earliest) {
        queue_.push(*earliest);
    }
}

void Impacts::collide(const Impact& impact, std::span<Body* const> bodies) {
    const double time = impact.time;
    const Body& second = *impact.second->body;
    for (Body* body : bodies) {
        wake_(*body);

        // Back to the velocity of that moment.
        body->velocity -= std::exchange(body->pull, zeroVector()) * (kPhysicsStep - time);
    }

    const bool isTooLate = kPhysicsStep - time < kPhysicsStep / 1000;
    if (isTooLate || std::max(impactsOf(*bodies.front()), impactsOf(second)) > kMostBounces) {
        for (Body* body : bodies) {
            const btTransform pose = body->poseAt(time);
            const Sweep carrier = second.isDynamic() ? Sweep{pose} : second.sweepAt(time);
            body->sweeps.push_back({pose, carrier.velocityAt(pose.getOrigin(), time),
                                    body->inertia.isZero() ? zeroVector() : carrier.spin, time});
        }
        return;
    }

    contacts_.clear();
    const auto takesPart = [&](const BodyPart& other) {
        return !other.body->isDynamic() || std::ranges::count(bodies, other.body) > 0;
    };
    for (const Body* body : bodies) {
        findContacts(space_, *body, time, takesPart, contacts_);
    }
    if (impact.centre) {
        contacts_.push_back({impact.first,
                             impact.second,
                             impact.centre->normal,
                             {{impact.centre->point, -impact.first->innerRadius}}});
        contacts_.back().points.front().position += impact.centre->normal * impact.first->innerRadius;
    }

    solver_.solve(bodies, contacts_, time);
    for (const Contact& contact : contacts_) {
        noteContact(contact, time);
    }
}

} // namespace diorama

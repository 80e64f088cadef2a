#include "engine/physics/simulation/triggers.h"

#include "engine/physics/entity_lists.h"

#include <algorithm>

namespace diorama {
namespace {

/// What only grazes a trigger on its way has not been in it.
constexpr double kGraze = 1e-4;

Sweep sweepOf(const BodyPart& part, double time) {
    const Body& body = *part.body;
    return part.lag ? Sweep::between(body.poseAt(0) * *part.lag, body.pose, kPhysicsStep)
                    : body.sweepAt(time);
}

bool overlapAtEnd(const BodyPart& first, const BodyPart& second) {
    bool found = false;
    forEachPiecePair(first, {first.body->pose}, second, {second.body->pose},
                     [&](const MovingShape& a, const MovingShape& b) {
                         found = found || separationOf(a.at(0), b.at(0)).distance <= 0;
                     });
    return found;
}

std::optional<double> meetingTime(const BodyPart& first, const BodyPart& second) {
    std::vector<double> moments{0, kPhysicsStep};
    for (const Body* body : {first.body, second.body}) {
        std::ranges::transform(body->sweeps, std::back_inserter(moments), &Sweep::start);
    }
    std::ranges::sort(moments);

    std::optional<double> found;
    for (std::size_t i = 1; i < moments.size() && !found; ++i) {
        const Interval during{moments[i - 1], moments[i]};
        if (during.from < during.to) {
            forEachPiecePair(first, sweepOf(first, during.from), second, sweepOf(second, during.from),
                             [&](const MovingShape& a, const MovingShape& b) {
                                 const Interval earlier{during.from, found.value_or(during.to)};
                                 if (const auto time = timeOfImpact(a, b, earlier, -kGraze, kGraze / 2)) {
                                     found = time;
                                 }
                             });
        }
    }
    return found;
}

} // namespace

void Triggers::step(std::span<Body* const> moving, std::vector<Touch>& touches) {
    for (const Body* body : moving) {
        std::ranges::transform(body->parts, std::back_inserter(outdated_), &BodyPart::entity);
    }
    sortAndDeduplicate(outdated_);
    const auto isOutdated = [&](Entity entity) { return std::ranges::binary_search(outdated_, entity); };

    const Overlaps before = overlaps_;
    std::erase_if(overlaps_, [&](const auto& each) {
        return !each.second.lasts || isOutdated(each.first.first) || isOutdated(each.first.second);
    });

    for (const Entity entity : outdated_) {
        const BodyPart* part = space_.find(entity);
        if (part == nullptr) {
            continue;
        }

        space_.forEachIn(part->leaf->volume, [&](const BodyPart& other) {
            const bool canMove =
                part->body->kind != Body::Kind::Static || other.body->kind != Body::Kind::Static;
            if (part->isTrigger != other.isTrigger && canMove && part->meets(other) &&
                (part->isTrigger || !isOutdated(other.entity))) {
                test(part->isTrigger ? *part : other, part->isTrigger ? other : *part, before);
            }
        });
    }

    for (const Entity entity : std::exchange(outdated_, {})) {
        if (BodyPart* part = space_.find(entity)) {
            part->lag.reset();
        }
    }
    for (const auto& [entities, overlap] : overlaps_) {
        touches.push_back(overlap.touch);
    }
}

void Triggers::test(const BodyPart& trigger, const BodyPart& solid, const Overlaps& before) {
    const std::pair key(trigger.entity, solid.entity);
    const auto earlier = before.find(key);
    const bool wasInside = earlier != before.end() && earlier->second.lasts;

    const bool isInside = overlapAtEnd(trigger, solid);
    const std::optional<double> met = wasInside ? std::nullopt : meetingTime(trigger, solid);
    if (isInside || met) {
        const double time = met.value_or(wasInside ? 0 : kPhysicsStep);
        overlaps_[key] = {
            {.first = trigger.collider, .second = solid.collider, .isTrigger = true, .time = time}, isInside};
    }
}

} // namespace diorama

#include "engine/physics/simulation/space.h"

namespace diorama {
namespace {

/// A moving part's box has this much room, so that the tree need not change in every step.
constexpr double kLeafMargin = 0.05;

template <class Visit>
class LeafVisitor final : public btDbvt::ICollide {
public:
    explicit LeafVisitor(const Visit& visit) : visit_(visit) {}

    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override { visit_(*static_cast<BodyPart*>(leaf->data)); }

private:
    const Visit& visit_;
};

/// Where the pieces of what follows a sweep must be at its start, if they are to enter a box.
Volume approachesTo(const Volume& box, const Sweep& sweep) {
    const double seconds = kPhysicsStep - sweep.start;
    const Volume along = merged(box, Volume::FromCE(box.Center() - sweep.velocity * seconds, box.Extents()));
    const double lever = along.Center().distance(sweep.pose.getOrigin()) + along.Extents().length();
    return expanded(along, lever * std::min(sweep.spin.length() * seconds, 2.0));
}

} // namespace

void Space::cover(BodyPart& part) {
    Volume box = part.sweptBounds();
    if (part.body->path) {
        box = merged(box, part.shape.boundsAt(part.body->latestPose()));
    }

    if (part.leaf == nullptr) {
        part.leaf = tree_.insert(box, &part);
        parts_.put(part.entity, &part);
    } else if (!part.leaf->volume.Contain(box) ||
               !expanded(box, 8 * kLeafMargin).Contain(part.leaf->volume)) {
        box = expanded(box, kLeafMargin);
        tree_.update(part.leaf, box);
    }
}

void Space::cover(const Body& body) {
    for (BodyPart* part : body.parts) {
        cover(*part);
    }
}

void Space::remove(BodyPart& part) {
    if (part.leaf != nullptr) {
        tree_.remove(std::exchange(part.leaf, nullptr));
        parts_.remove(part.entity);
    }
}

BodyPart* Space::find(Entity entity) const {
    BodyPart* const* found = parts_.find(entity);
    return found != nullptr ? *found : nullptr;
}

bool Space::standsOn(const Body& body, const Body& ground) const {
    const BodyPart* part = body.isCharacter() ? find(body.walking->ground) : nullptr;
    return part != nullptr && part->body == &ground;
}

void Space::forEachIn(const Volume& box, const std::function<void(BodyPart&)>& visit) const {
    LeafVisitor visitor(visit);
    tree_.collideTV(tree_.m_root, box, visitor);
}

void Space::forEachNear(
    const Convex& shape, double reach, const PoseOf& poseOf,
    const std::function<void(const BodyPart&, const Convex&, const Separation&)>& visit) const {
    const Volume box = expanded(shape.bounds(), reach);
    forEachIn(box, [&](const BodyPart& part) {
        if (const btTransform* pose = poseOf(part)) {
            part.shape.forEachPiece(*pose, box, [&](const Convex& piece) {
                const Convex placed = piece.movedBy(*pose);
                if (!mayBeWithin(reach, shape, placed)) {
                    return;
                }
                if (const Separation found = separationOf(shape, placed); found.distance <= reach) {
                    visit(part, placed, found);
                }
            });
        }
    });
}

std::optional<PartHit> Space::firstHit(const Cast& cast, const PoseOf& poseOf) const {
    std::optional<PartHit> first;
    const Volume start = expanded(cast.shape.bounds(), cast.skin);

    // What lies beyond a hit need not be looked at.
    Cast soFar = cast;
    const auto test = [&](const BodyPart& part) {
        const Volume end = Volume::FromCE(start.Center() + soFar.way, start.Extents());
        const btTransform* pose = Intersect(part.leaf->volume, merged(start, end)) ? poseOf(part) : nullptr;
        if (pose == nullptr) {
            return;
        }

        part.shape.forEachPiece(*pose, Cast(soFar), [&](const Convex& piece) {
            const std::optional<CastHit> hit = cast.against(piece.movedBy(*pose));
            if (hit && (!first || hit->fraction < first->fraction)) {
                first = {&part, hit->fraction, hit->separation};
                soFar.way = cast.way * std::min(hit->fraction + 1e-6, 1.0);
            }
        });
    };

    btVector3 inverse;
    std::array<unsigned, 3> signs{};
    for (int axis = 0; axis < 3; ++axis) {
        inverse[axis] = cast.way[axis] == 0 ? BT_LARGE_FLOAT : 1 / cast.way[axis];
        signs.at(axis) = inverse[axis] < 0 ? 1 : 0;
    }

    LeafVisitor visitor(test);
    btNodeStack stack;
    tree_.rayTestInternal(tree_.m_root, start.Center(), start.Center() + cast.way, inverse, signs.data(), 1,
                          -start.Extents(), start.Extents(), stack, visitor);
    return first;
}

void forEachPiecePair(const BodyPart& first, const Sweep& firstSweep, const BodyPart& second,
                      const Sweep& secondSweep,
                      const std::function<void(const MovingShape&, const MovingShape&)>& visit) {
    const Volume firstBox = first.sweptBounds();
    const Volume secondBox = second.sweptBounds();
    if (!Intersect(firstBox, secondBox)) {
        return;
    }

    first.shape.forEachPiece(firstSweep.pose, approachesTo(secondBox, firstSweep), [&](const Convex& one) {
        // Of a mesh, only this triangle matters.
        const Sweep backwards{firstSweep.pose, -firstSweep.velocity, firstSweep.spin, firstSweep.start};
        const Volume box = first.shape.convex() != nullptr
                               ? firstBox
                               : approachesTo(one.movedBy(firstSweep.pose).bounds(), backwards);

        second.shape.forEachPiece(secondSweep.pose, approachesTo(box, secondSweep), [&](const Convex& other) {
            visit({one, firstSweep}, {other, secondSweep});
        });
    });
}

} // namespace diorama

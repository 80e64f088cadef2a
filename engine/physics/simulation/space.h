#pragma once

#include "engine/physics/simulation/body.h"
#include "engine/world/live_array.h"

namespace diorama {

struct PartHit {
    const BodyPart* part;
    double fraction;
    Separation separation;
};

/// Finds parts by where they are.
class Space {
public:
    /// Says where a part's body is taken to be, or with null that the part does not count.
    using PoseOf = std::function<const btTransform*(const BodyPart&)>;

    /// Adds the part, or follows it. It is then found anywhere on its way, and where its entity is.
    void cover(BodyPart& part);
    void cover(const Body& body);
    void remove(BodyPart& part);

    /// Keeps the tree in shape, a little at a time.
    void tidy() { tree_.optimizeIncremental(2); }

    /// Null if the entity has none.
    BodyPart* find(Entity entity) const;

    /// Whether `body` is a character that stands on a part of `ground`.
    bool standsOn(const Body& body, const Body& ground) const;

    /// `visit` must not add or move parts.
    void forEachIn(const Volume& box, const std::function<void(BodyPart&)>& visit) const;

    /// Each piece that is no further than `reach` from a shape.
    void
    forEachNear(const Convex& shape, double reach, const PoseOf& poseOf,
                const std::function<void(const BodyPart&, const Convex&, const Separation&)>& visit) const;

    std::optional<PartHit> firstHit(const Cast& cast, const PoseOf& poseOf) const;

private:
    btDbvt tree_;
    LiveArray<BodyPart*> parts_;
};

/// Visits the pieces of two parts that may meet while they follow those sweeps.
void forEachPiecePair(const BodyPart& first, const Sweep& firstSweep, const BodyPart& second,
                      const Sweep& secondSweep,
                      const std::function<void(const MovingShape&, const MovingShape&)>& visit);

} // namespace diorama

#pragma once

#include "engine/physics/simulation/space.h"

namespace diorama {

/// A character keeps this far from what it touches.
inline constexpr double kSkin = 0.01;

/// Moves a character's shape about, without letting it into anything solid. A copy can try another way.
class CharacterMover {
public:
    /// `part` is the character's own collider.
    CharacterMover(const Space& space, const BodyPart& part);

    /// Where it is now, from where it was at the start.
    const btVector3& moved() const { return moved_; }
    void moveTo(const btVector3& moved) { moved_ = moved; }

    /// The height of its lowest point.
    double feet() const { return -shape().reach({0, -1, 0}); }
    Convex shape() const { return start_.shiftedBy(moved_); }

    /// What it has run into while it slid.
    std::span<const PartHit> bumps() const { return bumps_; }

    /// Goes that way during a step in which other things moved too. They push it along, or hold it back.
    void ride(btVector3 way);

    /// Gets out of whatever it has been put into.
    void escape();

    /// Goes as far as it can in a straight line.
    std::optional<PartHit> advance(const btVector3& way);

    /// Goes on along whatever is in the way. With `level`, what is too steep is a wall, and is not climbed.
    void slide(const btVector3& wanted, bool level);

    /// Slides down by at most `depth`, past whatever is too steep, and gives the floor that stops it.
    std::optional<PartHit> land(double depth);

    bool isGentle(const btVector3& normal) const;

    /// On the edge of a stair the round foot feels a slope, so this looks at the surface just beyond.
    bool isFloor(const PartHit& hit) const;

    void forEachTouch(const std::function<void(const BodyPart&, const Separation&)>& visit) const;

private:
    std::optional<PartHit> slideUntil(const btVector3& wanted, bool level,
                                      const std::function<bool(const PartHit&)>& stopsAt);
    bool isBlockedBy(const BodyPart& other) const { return !other.isTrigger && part_->meets(other); }
    Space::PoseOf obstacles() const;

    const Space* space_;
    const BodyPart* part_;
    Convex start_;
    btVector3 moved_ = zeroVector();
    std::vector<PartHit> bumps_;
};

} // namespace diorama

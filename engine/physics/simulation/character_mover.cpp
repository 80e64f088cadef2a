#include "engine/physics/simulation/character_mover.h"

namespace diorama {
namespace {

/// How much of its skin it may lose without being stopped.
constexpr double kSkinPlay = 0.0002;

constexpr int kMostTurns = 4;

} // namespace

CharacterMover::CharacterMover(const Space& space, const BodyPart& part)
    : space_(&space), part_(&part), start_(part.shape.convex()->movedBy(part.body->pose)) {}

void CharacterMover::ride(btVector3 way) {
    const Convex start = shape();
    const btVector3 centre = start.centroid();

    // Each obstacle is met as it stood before the step, by a move relative to its own.
    const auto yieldTo = [&](bool movers) {
        const Volume box = merged(start.bounds(), start.shiftedBy(way).bounds());
        space_->forEachIn(expanded(box, kSkin), [&](const BodyPart& other) {
            const Body& body = *other.body;
            if (!isBlockedBy(other) || body.isCharacter() || body.sweeps.empty() == movers) {
                return;
            }

            const btTransform before = body.poseAt(0);
            const btVector3 theirs = body.pose * before.invXform(centre) - centre;
            Cast cast{start, way - theirs, kSkin, kSkinPlay, true};
            if (cast.way.length() < kSkinPlay) {
                return;
            }

            other.shape.forEachPiece(before, Cast(cast), [&](const Convex& piece) {
                if (const std::optional<CastHit> hit = cast.against(piece.movedBy(before))) {
                    const btVector3& normal = hit->separation.normal;
                    const double push = -cast.way.dot(normal) * (1 - hit->fraction);

                    // A loose body can hold it back, but not push it.
                    way += normal * (body.isDynamic() ? std::clamp(-way.dot(normal), 0.0, push) : push);
                    cast.way = way - theirs;
                }
            });
        });
    };

    // If it is squeezed, what stands still wins.
    yieldTo(true);
    for (int turn = 0; turn < 2 && !way.isZero(); ++turn) {
        yieldTo(false);
    }
    moved_ += way;
}

void CharacterMover::escape() {
    for (int turn = 0; turn < kMostTurns; ++turn) {
        std::optional<Separation> deepest;
        space_->forEachNear(shape(), kSkin / 2, obstacles(),
                            [&](const BodyPart& other, const Convex& /*piece*/, const Separation& found) {
                                if (!other.body->isDynamic() &&
                                    (!deepest || found.distance < deepest->distance)) {
                                    deepest = found;
                                }
                            });
        if (!deepest) {
            return;
        }

        // The way out of one thing must not lead through another.
        const btVector3 out = deepest->normal * (kSkin - deepest->distance);
        const std::optional<PartHit> hit = space_->firstHit({shape(), out, 0, kSkinPlay}, obstacles());
        moved_ += out * (hit ? hit->fraction : 1);
    }
}

std::optional<PartHit> CharacterMover::advance(const btVector3& way) {
    if (way.length() < 1e-7) {
        return std::nullopt;
    }

    const std::optional<PartHit> hit = space_->firstHit({shape(), way, kSkin, kSkinPlay, true}, obstacles());
    moved_ += way * (hit ? hit->fraction : 1);
    return hit;
}

std::optional<PartHit> CharacterMover::land(double depth) {
    const std::size_t known = bumps_.size();
    const std::optional<PartHit> floor =
        slideUntil({0, -depth, 0}, false, [this](const PartHit& hit) { return isFloor(hit); });

    // It has only felt its way there.
    bumps_.erase(bumps_.begin() + static_cast<std::ptrdiff_t>(known), bumps_.end());
    return floor;
}

void CharacterMover::slide(const btVector3& wanted, bool level) {
    slideUntil(wanted, level, [](const PartHit& /*hit*/) { return false; });
}

std::optional<PartHit> CharacterMover::slideUntil(const btVector3& wanted, bool level,
                                                  const std::function<bool(const PartHit&)>& stopsAt) {
    btVector3 way = wanted;
    std::optional<btVector3> lastNormal;
    for (int turn = 0; turn < kMostTurns && way.dot(wanted) > 0; ++turn) {
        const std::optional<PartHit> hit = advance(way);
        if (!hit || stopsAt(*hit)) {
            return hit;
        }
        bumps_.push_back(*hit);

        btVector3 normal = hit->separation.normal;
        const btVector3 flat(normal.x(), 0, normal.z());
        if (level && !isGentle(normal) && flat.length() > 1e-3 && way.dot(flat) < -1e-9) {
            normal = flat.normalized();
        }

        const btVector3 left = way * (1 - hit->fraction);
        way = left - normal * left.dot(normal);

        // Between two surfaces only their crease is free.
        if (lastNormal && way.dot(*lastNormal) < -1e-9) {
            const btVector3 crease = normal.cross(*lastNormal);
            way = crease.length() > 1e-6 ? crease * left.dot(crease) / crease.length2() : zeroVector();
        }
        lastNormal = normal;
    }
    return std::nullopt;
}

bool CharacterMover::isGentle(const btVector3& normal) const {
    return normal.y() >= std::cos(btRadians(part_->body->walking->controller.slope)) - 1e-6;
}

bool CharacterMover::isFloor(const PartHit& hit) const {
    const btVector3& normal = hit.separation.normal;
    if (isGentle(normal) || normal.y() < 0.05 ||
        hit.separation.feature == Separation::Feature::FaceOfSecond) {
        return isGentle(normal);
    }

    const btVector3 inwards = btVector3(-normal.x(), 0, -normal.z()).normalized();
    const Cast probe{Convex::sphere(hit.separation.point + inwards * 0.02 + btVector3(0, 0.05, 0), 1e-4),
                     {0, -0.1, 0}};
    const std::optional<PartHit> beyond = space_->firstHit(probe, obstacles());
    return beyond && isGentle(beyond->separation.normal);
}

void CharacterMover::forEachTouch(
    const std::function<void(const BodyPart&, const Separation&)>& visit) const {
    for (const PartHit& bump : bumps_) {
        visit(*bump.part, bump.separation);
    }
    space_->forEachNear(shape(), kSkin * 1.5, obstacles(),
                        [&](const BodyPart& other, const Convex& /*piece*/, const Separation& found) {
                            visit(other, found);
                        });
}

Space::PoseOf CharacterMover::obstacles() const {
    return [this](const BodyPart& other) { return isBlockedBy(other) ? &other.body->pose : nullptr; };
}

} // namespace diorama

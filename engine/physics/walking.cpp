#include "engine/physics/walking.h"

namespace diorama {
namespace {

/// A character keeps this far from what it touches, since a sweep cannot start in contact.
constexpr float kSkin = 0.01f;

/// The most that it pushes with in one step, in newton-seconds.
constexpr float kPushImpulse = 8;

constexpr glm::vec3 kUp(0, 1, 0);

const Body& bodyOf(const btBroadphaseProxy& proxy) {
    return Body::of(*static_cast<btCollisionObject*>(proxy.m_clientObject));
}

struct Bump {
    const Body* body;
    glm::vec3 point;
    glm::vec3 normal;
};

class Walk {
public:
    Walk(Body& character, Simulation& simulation, std::vector<Touch>& touches)
        : place(fromBullet(character.object->getWorldTransform().getOrigin())), character_(character),
          simulation_(simulation), touches_(touches) {}

    /// Gets out of whatever has moved into it.
    void escape() {
        struct Deepest final : btCollisionWorld::ContactResultCallback {
            explicit Deepest(const Walk& owner) : walk(owner) {}

            bool needsCollision(btBroadphaseProxy* proxy) const override {
                return walk.blocks(bodyOf(*proxy)) && bodyOf(*proxy).kind != Body::Kind::Dynamic;
            }

            btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first,
                                     int /*part*/, int /*index*/, const btCollisionObjectWrapper* /*second*/,
                                     int /*otherPart*/, int /*otherIndex*/) override {
                if (const float depth = -point.getDistance(); depth > 0 && depth + kSkin > glm::length(out)) {
                    out = fromBullet(point.m_normalWorldOnB) * (depth + kSkin) *
                          (first->getCollisionObject() == walk.character_.object.get() ? 1.0f : -1.0f);
                }
                return 0;
            }

            const Walk& walk;
            glm::vec3 out{0};
        };

        for (int attempt = 0; attempt < 3; ++attempt) {
            Deepest deepest(*this);
            character_.object->setWorldTransform(at(place));
            simulation_.bullet().contactTest(character_.object.get(), deepest);
            if (deepest.out == glm::vec3(0)) {
                return;
            }
            place += deepest.out;
        }
    }

    /// Goes as far as it can in a straight line.
    std::optional<Bump> advance(const glm::vec3& way) {
        struct Sweep final : btCollisionWorld::ClosestConvexResultCallback {
            Sweep(const Walk& owner, const glm::vec3& along)
                : ClosestConvexResultCallback({0, 0, 0}, toBullet(along)), walk(owner) {}

            bool needsCollision(btBroadphaseProxy* proxy) const override {
                return walk.blocks(bodyOf(*proxy));
            }

            const Walk& walk;
        };

        const float length = glm::length(way);
        if (length < 1e-6f) {
            return std::nullopt;
        }

        const glm::vec3 direction = way / length;
        const float tested = length + kSkin;
        Sweep sweep(*this, way);
        simulation_.bullet().convexSweepTest(static_cast<const btConvexShape*>(character_.shape.get()),
                                             at(place), at(place + direction * tested), sweep);
        if (!sweep.hasHit()) {
            place += way;
            return std::nullopt;
        }

        const glm::vec3 normal = glm::normalize(fromBullet(sweep.m_hitNormalWorld));
        place += direction * tested * sweep.m_closestHitFraction + normal * kSkin;
        return Bump{&Body::of(*sweep.m_hitCollisionObject), fromBullet(sweep.m_hitPointWorld), normal};
    }

    /// Goes on along whatever is in the way. With `level`, what is too steep is a wall, and is not climbed.
    void slide(glm::vec3 way, bool level) {
        const glm::vec3 wish = way;
        for (int turn = 0; turn < 3 && glm::dot(way, wish) > 0; ++turn) {
            const glm::vec3 goal = place + way;
            const std::optional<Bump> bump = advance(way);
            if (!bump) {
                return;
            }

            note(*bump);
            const glm::vec3 flat(bump->normal.x, 0, bump->normal.z);
            const glm::vec3 normal = level && !isGentle(bump->normal) && glm::length(flat) > 1e-3f
                                         ? glm::normalize(flat)
                                         : bump->normal;
            push(*bump, wish);
            way = goal - place;
            way -= normal * glm::dot(way, normal);
        }
    }

    /// On the edge of a stair the round foot feels a slope, so it looks at the surface just beyond.
    bool isFloor(const Bump& bump) const {
        if (isGentle(bump.normal) || bump.normal.y < 0.05f) {
            return isGentle(bump.normal);
        }

        const glm::vec3 inwards = glm::normalize(glm::vec3(-bump.normal.x, 0, -bump.normal.z));
        const auto hit = simulation_.raycast(bump.point + inwards * 0.02f + kUp * 0.05f, -kUp * 0.1f,
                                             [&](const Body& body) { return &body == bump.body; });
        return hit && isGentle(hit->normal);
    }

    void note(const Bump& bump) {
        touches_.push_back({character_.entity, bump.body->entity, false, bump.point, bump.normal});
    }

    glm::vec3 place;

private:
    /// Brings a loose body up to its own pace, as far as its strength goes.
    void push(const Bump& bump, const glm::vec3& step) const {
        if (bump.body->kind == Body::Kind::Dynamic && step.y == 0) {
            btRigidBody& loose = *bump.body->object;
            const glm::vec3 away(-bump.normal.x, 0, -bump.normal.z);
            const float lag = glm::dot(character_.velocity - fromBullet(loose.getLinearVelocity()), away);

            loose.activate();
            loose.applyCentralImpulse(toBullet(away * std::clamp(lag * loose.getMass(), 0.0f, kPushImpulse)));
        }
    }

    bool blocks(const Body& body) const { return !body.isTrigger && simulation_.meet(character_, body); }
    bool isGentle(const glm::vec3& normal) const {
        return normal.y >= std::cos(glm::radians(character_.controller.slope));
    }
    btTransform at(const glm::vec3& point) const {
        return btTransform(character_.object->getWorldTransform().getBasis(), toBullet(point));
    }

    Body& character_;
    Simulation& simulation_;
    std::vector<Touch>& touches_;
};

/// Moves it sideways, and down by `drop`. With `lift`, it may end up to that much higher. Returns what it
/// stands on.
std::optional<Bump> stride(Walk& walk, const Body& character, const glm::vec3& sideways, float lift,
                           float drop) {
    const float start = walk.place.y;
    walk.advance(kUp * lift);
    const float lifted = walk.place.y - start;
    walk.slide(sideways, true);

    // On the ground it keeps to the ground, down stairs and slopes.
    const glm::vec3 above = walk.place;
    const float cling = character.isGrounded ? character.controller.step : 0;
    const std::optional<Bump> below = walk.advance(-kUp * (lifted + drop + cling));
    if (below && walk.isFloor(*below) &&
        (below->normal.y > 0.99f ||
         below->point.y <= start - character.half.y +
                               std::max(lift, character.half.x * (1 - below->normal.y)) + 2 * kSkin)) {
        // Keeping its distance must not make it creep down a slope.
        walk.place = {above.x, walk.place.y, above.z};
        return below;
    }

    walk.place = above;
    walk.slide(-kUp * (lifted + drop), false);
    return std::nullopt;
}

} // namespace

void walk(Body& character, Simulation& simulation, const glm::vec3& gravity, float seconds,
          std::vector<Touch>& touches) {
    Walk walk(character, simulation, touches);
    walk.escape();

    character.velocity.y += gravity.y * character.controller.gravity * seconds;
    const glm::vec3 sideways = glm::vec3(character.velocity.x, 0, character.velocity.z) * seconds;

    std::optional<Bump> ground;
    if (character.velocity.y > 0) {
        character.velocity.y = walk.advance(kUp * character.velocity.y * seconds) ? 0 : character.velocity.y;
        walk.slide(sideways, true);
    } else {
        const glm::vec3 start = walk.place;
        const float drop = -character.velocity.y * seconds;
        const auto progress = [&](const glm::vec3& place) { return glm::dot(place - start, sideways); };
        ground = stride(walk, character, sideways, 0, drop);

        // Only what is in the way makes it step up, or it would bump its head in every doorway.
        if (const glm::vec3 low = walk.place;
            character.isGrounded && progress(low) < 0.99f * glm::dot(sideways, sideways)) {
            walk.place = start;
            const std::optional<Bump> higher =
                stride(walk, character, sideways, character.controller.step, drop);
            if (higher && progress(walk.place) > progress(low)) {
                ground = higher;
            } else {
                walk.place = low;
            }
        }
    }

    character.isGrounded = ground.has_value();
    if (ground) {
        walk.note(*ground);
        character.velocity.y = 0;

        const btRigidBody& platform = *ground->body->object;
        btTransform next;
        btTransformUtil::integrateTransform(platform.getWorldTransform(), platform.getLinearVelocity(),
                                            platform.getAngularVelocity(), seconds, next);

        if (!platform.getLinearVelocity().isZero() || !platform.getAngularVelocity().isZero()) {
            const glm::vec3 carried =
                fromBullet(next * platform.getWorldTransform().invXform(toBullet(ground->point))) -
                ground->point;
            walk.slide({carried.x, 0, carried.z}, true);
        }
    }

    character.object->getWorldTransform().setOrigin(toBullet(walk.place));
    simulation.bullet().updateSingleAabb(character.object.get());
}

} // namespace diorama

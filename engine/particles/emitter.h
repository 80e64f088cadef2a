#pragma once

#include "assets/aabb.h"
#include "engine/particles/components.h"
#include "engine/spatial/random.h"

namespace diorama {

/// One particle as it is drawn, in the world.
struct Sprite {
    glm::vec3 position;
    float size;
    glm::vec4 color;

    /// How far it is drawn out behind itself.
    glm::vec3 streak;
    float angle;

    /// From 0 to 1 through its life.
    float age;
};

/// The particles of one entity. Each follows from its number, the seed and its age alone, so that a run
/// repeats, and at any frame rate.
class Emitter {
public:
    explicit Emitter(std::uint64_t seed) : seed_(seed) {}

    void setEffect(std::shared_ptr<const ParticleEffect> effect) { effect_ = std::move(effect); }

    /// Null until it is set.
    const ParticleEffect* effect() const { return effect_.get(); }

    /// Forgets all that it has done.
    void restart();

    /// `matrix` is where the entity is once that time has passed.
    void advance(double seconds, const glm::mat4& matrix);

    /// Adds some at once.
    void emit(int count, const glm::mat4& matrix);

    /// Its next move is a jump, which leaves no trail.
    void forgetPlace() { hasPlace_ = false; }

    std::size_t count() const { return particles_.size(); }
    std::size_t bytes() const { return sizeof(*this) + particles_.size() * sizeof(Particle); }
    bool hasBegun() const { return clock_ > 0; }
    bool hasEnded() const;
    const glm::mat4& matrix() const { return matrix_; }

    /// Around all of them, generously.
    Aabb bounds() const;
    void listSprites(std::vector<Sprite>& out) const;

private:
    /// Its place and velocity are those at its birth: in the world, or with `local` in the entity's space.
    struct Particle {
        glm::vec3 origin;
        float age;
        glm::vec3 velocity;
        float life;
        float size;
        float angle;
        float spin;
    };

    void emitSteadily(double seconds, const glm::mat4& from);
    void emitBursts(double seconds, const glm::mat4& from);

    /// `age` is what it has by the end of a step of `seconds`, during which the entity has come from `from`.
    void spawn(std::uint64_t number, double age, double seconds, const glm::mat4& from);

    std::shared_ptr<const ParticleEffect> effect_;
    std::uint64_t seed_;
    std::vector<Particle> particles_;

    glm::mat4 matrix_{1};
    bool hasPlace_ = false;
    double clock_ = 0;

    /// How many the rate has called for, and how many scripts have.
    double due_ = 0;
    std::uint64_t askedFor_ = 0;
};

} // namespace diorama

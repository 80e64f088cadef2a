#include "engine/particles/emitter.h"

#include <algorithm>

namespace diorama {

namespace {

constexpr glm::vec3 kFalling(0, -9.81f, 0);

/// Those of bursts are numbered apart from the steady ones.
constexpr std::uint64_t kFirstOfBursts = std::uint64_t{1} << 62;

glm::vec3 pointIn(EmitterShape shape, Random& random) {
    const glm::vec3 numbers{random.next(), random.next(), random.next()};
    switch (shape) {
    case EmitterShape::Point:
        break;
    case EmitterShape::Sphere:
        return directionOf(numbers) * std::cbrt(numbers.z) / 2.0f;
    case EmitterShape::Disc:
        return directionOf({0.5f, numbers.y}) * std::sqrt(numbers.z) / 2.0f;
    case EmitterShape::Box:
        return numbers - 0.5f;
    }
    return glm::vec3(0);
}

/// What a velocity of 1 and an acceleration of 1 have come to after some time, against drag.
struct Travel {
    Travel(float age, float drag) {
        const float slowed = drag * age;
        left = drag > 0 ? std::exp(-slowed) : 1;
        byVelocity = slowed > 0.01f ? (1 - left) / drag : age * (1 - slowed / 2);
        byAcceleration = slowed > 0.01f ? (age - byVelocity) / drag : age * age * (0.5f - slowed / 6);
    }

    float left;
    float byVelocity;
    float byAcceleration;
};

float scaleOf(const glm::mat4& matrix) {
    return (glm::length(matrix[0]) + glm::length(matrix[1]) + glm::length(matrix[2])) / 3;
}

} // namespace

void Emitter::restart() {
    particles_.clear();
    hasPlace_ = false;
    clock_ = 0;
    due_ = 0;
    askedFor_ = 0;
}

void Emitter::advance(double seconds, const glm::mat4& matrix) {
    const glm::mat4 from = std::exchange(hasPlace_, true) ? matrix_ : matrix;
    matrix_ = matrix;

    for (Particle& particle : particles_) {
        particle.age += static_cast<float>(seconds);
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });

    if (effect_->settings.emitting && seconds > 0) {
        emitSteadily(seconds, from);
        emitBursts(seconds, from);
    }
    clock_ += seconds;
}

void Emitter::emitSteadily(double seconds, const glm::mat4& from) {
    const Particles& settings = effect_->settings;
    const double running =
        settings.duration && !settings.loop ? std::clamp(*settings.duration - clock_, 0.0, seconds) : seconds;
    const double before = std::exchange(due_, due_ + settings.rate * running);

    // The first comes at once. Those that a long step has outlived are skipped.
    const double outlived = std::max(seconds - 2.0 * settings.life, 0.0) * settings.rate;
    const auto end = static_cast<std::uint64_t>(std::ceil(due_));
    for (auto number = static_cast<std::uint64_t>(std::ceil(before + outlived)); number < end; ++number) {
        spawn(number, seconds - (static_cast<double>(number) - before) / settings.rate, seconds, from);
    }
}

void Emitter::emitBursts(double seconds, const glm::mat4& from) {
    const Particles& settings = effect_->settings;
    const double end = clock_ + seconds;
    const double period =
        settings.duration && settings.loop ? *settings.duration : std::numeric_limits<double>::max();

    for (std::size_t index = 0; index < settings.bursts.size(); ++index) {
        const Burst& burst = settings.bursts[index];
        auto round = static_cast<std::uint64_t>(
            std::max(std::ceil((clock_ - burst.time) / period), clock_ > burst.time ? 1.0 : 0.0));
        for (; burst.time + static_cast<double>(round) * period < end; ++round) {
            const std::uint64_t first =
                kFirstOfBursts + (round * settings.bursts.size() + index) * kMostParticles;
            for (int each = 0; each < burst.count; ++each) {
                spawn(first + each, end - burst.time - static_cast<double>(round) * period, seconds, from);
            }
        }
    }
}

void Emitter::emit(int count, const glm::mat4& matrix) {
    matrix_ = matrix;
    for (int each = 0; each < count && particles_.size() < kMostParticles; ++each) {
        spawn(UINT64_MAX - askedFor_++, 0, 1, matrix);
    }
}

void Emitter::spawn(std::uint64_t number, double age, double seconds, const glm::mat4& from) {
    const Particles& settings = effect_->settings;
    Random random(settings.seed ? static_cast<std::uint64_t>(*settings.seed) : seed_, number);
    const auto varied = [&](float value) { return value * (1 + settings.variation * random.centred()); };

    Particle particle{.origin = pointIn(settings.shape, random) * settings.extent,
                      .age = static_cast<float>(age)};
    particle.velocity = directionOf(random.pair(), std::cos(glm::radians(settings.spread)));
    particle.velocity *= varied(settings.speed);
    particle.life = varied(settings.life);
    particle.size = varied(settings.size);
    particle.angle = random.next() * glm::two_pi<float>();
    particle.spin = glm::radians(settings.spin) * random.centred();

    if (!settings.local) {
        const glm::vec3 since = glm::vec3(matrix_[3] - from[3]) * static_cast<float>(age / seconds);
        particle.origin = glm::vec3(matrix_ * glm::vec4(particle.origin, 1)) - since;
        particle.velocity = glm::mat3(matrix_) * particle.velocity;
        particle.size *= scaleOf(matrix_);
    }
    if (particle.age < particle.life && particles_.size() < kMostParticles) {
        particles_.push_back(particle);
    }
}

bool Emitter::hasEnded() const {
    const Particles& settings = effect_->settings;
    const bool repeats = settings.duration && settings.loop;
    const bool flows = settings.rate > 0 && (!settings.duration || repeats || clock_ < *settings.duration);
    const bool bursts = std::ranges::any_of(
        settings.bursts, [&](const Burst& burst) { return repeats || burst.time >= clock_; });
    return particles_.empty() && !(settings.emitting && (flows || bursts));
}

Aabb Emitter::bounds() const {
    const Particles& settings = effect_->settings;
    Aabb box;
    float speed = 0;
    float size = 0;
    float age = 0;
    for (const Particle& particle : particles_) {
        box.add(particle.origin);
        speed = std::max(speed, glm::dot(particle.velocity, particle.velocity));
        size = std::max(size, particle.size);
        age = std::max(age, particle.age);
    }
    if (box.empty()) {
        return box;
    }

    const Travel travel(age + settings.stretch, settings.drag);
    const float flown =
        std::sqrt(speed) * (travel.byVelocity + settings.stretch) + size * std::ranges::max(effect_->sizes);
    box = Aabb{box.min - flown, box.max + flown}.transformed(settings.local ? matrix_ : glm::mat4(1));

    const float drift =
        glm::length(kFalling * settings.gravity) * travel.byAcceleration + 2 * settings.turbulence;
    return {box.min - drift, box.max + drift};
}

void Emitter::listSprites(std::vector<Sprite>& out) const {
    const Particles& settings = effect_->settings;
    const glm::vec3 falling = kFalling * settings.gravity;
    const float scale = settings.local ? scaleOf(matrix_) : 1;
    const bool isTurned = settings.spin != 0;

    out.clear();
    for (const Particle& particle : particles_) {
        const Travel travel(particle.age, settings.drag);
        glm::vec3 position = particle.origin + particle.velocity * travel.byVelocity;
        glm::vec3 velocity = particle.velocity * travel.left;
        if (settings.local) {
            position = matrix_ * glm::vec4(position, 1);
            velocity = glm::mat3(matrix_) * velocity;
        }
        position += falling * travel.byAcceleration;
        velocity += falling * travel.byVelocity;

        if (settings.turbulence > 0) {
            const glm::vec3 phase = particle.angle * glm::vec3(1, 7, 13);
            position += settings.turbulence *
                        (glm::sin(phase + particle.age * glm::vec3(1.7f, 1.1f, 2.3f)) - glm::sin(phase));
        }

        const float age = particle.age / particle.life;
        const std::size_t step =
            std::min(static_cast<std::size_t>(age * ParticleEffect::kSteps), ParticleEffect::kSteps - 1);
        const float part = age * ParticleEffect::kSteps - static_cast<float>(step);
        out.push_back(
            {position, particle.size * scale * glm::mix(effect_->sizes[step], effect_->sizes[step + 1], part),
             glm::mix(effect_->colors[step], effect_->colors[step + 1], part), velocity * settings.stretch,
             isTurned ? particle.angle + particle.spin * particle.age : 0, age});
    }
}

} // namespace diorama

#pragma once

#include "assets/image.h"
#include "engine/schema/curve.h"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace diorama {

// Authored. particles_feature.cpp describes each field.

enum class EmitterShape : std::uint8_t { Point, Sphere, Disc, Box };

struct Burst {
    float time = 0;
    int count = 20;
};

struct Particles {
    bool emitting = true;
    float rate = 10;
    std::vector<Burst> bursts;
    std::optional<float> duration;
    bool loop = true;
    bool prewarm = false;
    std::optional<int> seed;

    EmitterShape shape = EmitterShape::Point;
    glm::vec3 extent{1};
    bool local = false;

    float life = 2;
    float speed = 1;
    float spread = 20;
    float variation = 0;
    float gravity = 0;
    float drag = 0;
    float turbulence = 0;
    float spin = 0;

    float size = 0.2f;
    Curve sizeOverLife{{{0, 1}, {1, 1}}};
    float stretch = 0;
    Color color;
    Gradient colorOverLife{{{0, {}}, {1, {}}}};
    float glow = 1;

    std::optional<std::string> texture;
    int columns = 1;
    int rows = 1;
    bool additive = false;
    bool lit = false;
    float softness = 0;
};

// Derived.

inline constexpr std::size_t kMostParticles = 500'000;

/// An emitter's settings, ready to run.
struct ParticleEffect {
    static constexpr std::size_t kSteps = 64;

    Particles settings;

    /// Null for a soft dot.
    std::shared_ptr<const Image> image;

    /// At even steps through a life. Colours are linear, with the glow in them.
    std::array<glm::vec4, kSteps + 1> colors{};
    std::array<float, kSteps + 1> sizes{};
};

struct LoadedEffect {
    std::shared_ptr<const ParticleEffect> effect;
};

} // namespace diorama

#pragma once

#include "engine/light_volume/bake/tracer.h"
#include "engine/spatial/random.h"

namespace diorama {

/// The meshes that are small and glow brightly. So few paths would meet one by chance that the bake would be
/// blotched, so rays are aimed at them.
class SmallEmitters {
public:
    struct Sample {
        glm::vec3 direction{0};

        /// The radiance from there, divided by the probability density of that direction.
        glm::vec3 light{0};
    };

    SmallEmitters(std::span<const BakeMesh> meshes, const Tracer& tracer);

    bool contains(const BakeMesh* mesh) const;

    /// One ray stands in for all of them.
    Sample sample(const glm::vec3& from, Random& random) const;

private:
    struct Emitter {
        const BakeMesh* mesh = nullptr;
        glm::vec3 centre{0};
        float radius = 0;
        float luminance = 0;

        /// The cosine of half the angle that its bounding sphere fills.
        float coneFrom(const glm::vec3& point) const;
    };

    const Tracer& tracer_;
    std::vector<Emitter> emitters_;
};

} // namespace diorama

#pragma once

#include "engine/light_volume/bake_inputs.h"

#include <stop_token>

namespace diorama {

/// Casts rays at the meshes of a bake, from any number of threads.
class Tracer {
public:
    struct Hit {
        float distance = 0;

        /// Of length 1, on the side that the ray came from.
        glm::vec3 normal{0};

        /// Whether it met the back of a triangle, and whether that is drawn.
        bool isBack = false;
        bool isDoubleSided = false;

        glm::vec3 albedo{0};
        glm::vec3 emission{0};
        const BakeMesh* mesh = nullptr;
    };

    /// The meshes must outlive it. Throws std::runtime_error if Embree fails, other than by being stopped.
    Tracer(const BakeInputs& inputs, const std::stop_token& stop);
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    std::optional<Hit> cast(const glm::vec3& from, const glm::vec3& way) const;

    /// It gives `most` if nothing is nearer.
    float distanceAlong(const glm::vec3& from, const glm::vec3& way, float most) const;

    /// The meshes of `lamp` are in nothing's way if it is a point light.
    bool isBlocked(const glm::vec3& from, const glm::vec3& way, float metres, Entity lamp = {}) const;
    bool isBlocked(const glm::vec3& from, const glm::vec3& to) const;

private:
    struct Embree;
    std::unique_ptr<Embree> embree_;
};

} // namespace diorama

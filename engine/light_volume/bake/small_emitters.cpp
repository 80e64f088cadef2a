#include "engine/light_volume/bake/small_emitters.h"

namespace diorama {

SmallEmitters::SmallEmitters(std::span<const BakeMesh> meshes, const Tracer& tracer) : tracer_(tracer) {
    // Each costs a little at every bounce.
    constexpr std::size_t kMost = 48;

    for (const BakeMesh& mesh : meshes) {
        const Emitter emitter{&mesh, (mesh.bounds.min + mesh.bounds.max) / 2.0f,
                              glm::length(mesh.bounds.size()) / 2, luminanceOf(mesh.material->emission)};
        if (emitter.luminance > 1 && emitter.radius > 0 && emitter.radius < 1) {
            emitters_.push_back(emitter);
        }
    }
    std::ranges::stable_sort(emitters_, std::greater(), &Emitter::luminance);
    emitters_.resize(std::min(emitters_.size(), kMost));
}

bool SmallEmitters::contains(const BakeMesh* mesh) const {
    return std::ranges::find(emitters_, mesh, &Emitter::mesh) != emitters_.end();
}

SmallEmitters::Sample SmallEmitters::sample(const glm::vec3& from, Random& random) const {
    const Emitter* chosen = nullptr;
    float total = 0;
    for (const Emitter& emitter : emitters_) {
        const float weight = emitter.luminance * (1 - emitter.coneFrom(from));
        total += weight;
        if (random.next() * total < weight) {
            chosen = &emitter;
        }
    }
    if (chosen == nullptr) {
        return {};
    }

    const float cone = chosen->coneFrom(from);
    const glm::vec3 axis = cone > -1 ? glm::normalize(chosen->centre - from) : glm::vec3(0, 1, 0);
    const glm::vec3 side =
        glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.7f ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
    const glm::vec3 direction =
        glm::mat3(side, axis, glm::cross(side, axis)) * directionOf(random.pair(), cone);

    const std::optional<Tracer::Hit> hit = tracer_.cast(from, direction);
    if (!hit || hit->mesh != chosen->mesh || (hit->isBack && !hit->isDoubleSided)) {
        return {};
    }

    // The cone's solid angle is also a factor of the chance that it was chosen.
    return {direction, hit->emission * (glm::two_pi<float>() * total / chosen->luminance)};
}

float SmallEmitters::Emitter::coneFrom(const glm::vec3& point) const {
    const float sine = radius / glm::distance(centre, point);
    return sine < 1 ? std::sqrt(1 - sine * sine) : -1;
}

} // namespace diorama

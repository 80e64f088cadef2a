#include "engine/render/picking.h"

namespace diorama {

std::optional<Meshes::Hit> pickSurface(const World& world, const Ray& ray, const EntityFilter& ignores) {
    const Meshes* meshes = world.system<Meshes>();
    return meshes != nullptr ? meshes->pick(ray, ignores) : std::nullopt;
}

} // namespace diorama

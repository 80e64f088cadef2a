#pragma once

#include "engine/render/meshes.h"

namespace diorama {

/// The nearest mesh that a ray meets, if the World has any.
std::optional<Meshes::Hit> pickSurface(const World& world, const Ray& ray, const EntityFilter& ignores);

} // namespace diorama

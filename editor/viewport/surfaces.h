#pragma once

#include "editor/extension/projector.h"
#include "editor/model/entity_source.h"
#include "editor/model/selected.h"
#include "engine/render/meshes.h"
#include "engine/render/picking.h"

namespace diorama {

// Questions about the meshes of a World, for picking and snapping.

/// Of those entities' vertices, the one that is nearest to a pixel in the picture.
std::optional<glm::vec3> nearestVertex(const World& world, std::span<const Entity> entities,
                                       const Projector& projector, glm::vec2 pixel);

/// The meshes under a pixel and just around it.
std::vector<Entity> meshesAround(const World& world, const Projector& projector, glm::vec2 pixel,
                                 const EntityFilter& ignores);

/// Calls `visit` with each vertex of those entities, in the world.
void forEachVertex(const World& world, std::span<const Entity> entities,
                   const std::function<void(const glm::vec3&)>& visit);

/// Lowers each selected entity onto what is below it, or else to height 0.
void dropToFloor(EntitySource& source);

} // namespace diorama

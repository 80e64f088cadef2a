#pragma once

#include "editor/extension/projector.h"
#include "editor/model/entity_source.h"
#include "editor/viewport/orbit_camera.h"

namespace diorama {

/// Around the selection, or with none the whole scene.
Aabb boundsToFrame(const EntitySource& source);

/// Where a scene is far larger than what its own camera looks at, it moves a camera that frames all of it to
/// there.
void closeInOnAction(const World& world, OrbitCamera& camera, glm::ivec2 size);

/// Where something can stand that is put at a pixel: on the surface there, or on the floor in front of a
/// wall. Nothing if there is no mesh.
std::optional<glm::vec3> standingPlaceAt(const EntitySource& source, const Projector& projector,
                                         glm::vec2 pixel);

} // namespace diorama

#pragma once

#include "editor/commands/asset_drop.h"
#include "editor/extension/editor_feature.h"
#include "editor/extension/projector.h"
#include "editor/model/entity_source.h"

namespace diorama {

// These find nothing that is hidden or locked.

/// The icon under a pixel, or else the nearest triangle.
Entity entityAt(const EntitySource& source, const EditorFeature& features, const Projector& projector,
                glm::vec2 pixel);

/// The icons in a box, and the meshes whose middles are in it.
Ids entitiesIn(const EntitySource& source, const EditorFeature& features, const Projector& projector,
               glm::vec2 corner, glm::vec2 opposite);

/// The surface under a pixel; failing that the ground; failing that, the depth of `pivot`.
DropPlace dropPlaceAt(const ToolContext& context, const glm::vec3& pivot);

} // namespace diorama

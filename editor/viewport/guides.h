#pragma once

#include "editor/extension/sketch.h"
#include "editor/model/entity_source.h"

namespace diorama {

/// Draws what the systems show of the selected entities, such as bones and colliders; with `ofAll`, of others
/// too.
void drawGuides(Sketch& sketch, const EntitySource& source, const Projector& projector,
                std::span<const Entity> selected, bool ofAll);

} // namespace diorama

#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// The presets, markers and handles of brushes.
void addBrushEditing(EditorFeature& feature);

void addBrushHandles(const World& world, Entity entity, std::vector<PointHandle>& out);

} // namespace diorama

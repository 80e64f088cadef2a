#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// The presets for players and triggers, and the handles and markers of colliders.
void addPhysicsEditing(EditorFeature& feature);
void addJointEditing(EditorFeature& feature);

} // namespace diorama

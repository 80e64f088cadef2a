#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Presets for fire, smoke, sparks and dust, a marker, and the preview.
void addParticlesEditing(EditorFeature& feature);

} // namespace diorama

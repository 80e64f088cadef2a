#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// A preset, a marker, handles, and baking in the background.
void addLightVolumeEditing(EditorFeature& feature);

} // namespace diorama

#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// With the field editor for all that is painted, be it on a terrain or not.
void addTerrainEditing(EditorFeature& feature);

} // namespace diorama

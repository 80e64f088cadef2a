#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addTerrainEditing(EditorFeature& feature);

} // namespace diorama
